import { Worker } from "node:worker_threads";
import { logCrash } from "../base/crash.ts";
import { messageOf, Refusal } from "../base/errors.ts";
import type { Log } from "../base/log.ts";
import type { FromWorker, ToWorker } from "./messages.ts";
import type { Report, Reports, Scout, SearchRequest } from "./searches.ts";
import type { Tasks } from "./tasks.ts";

export const MAX_PENDING_JOBS = 64;
const DEADLINE_MS = 10_000;
/** Long enough that a worker which always fails does not fill the log. */
const RESTART_MS = 60_000;
/** A small young generation keeps the worker's memory flat; the old one has room for the largest upload. */
const HEAP = { maxYoungGenerationSizeMb: 2, maxOldGenerationSizeMb: 64 };

interface Job {
  readonly message: ToWorker;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

/** Runs slow work on one worker thread, one job at a time, and searches between them. A worker that fails is replaced. */
export class Jobs implements Scout {
  private worker: Worker | undefined;
  /** The first is the one that is running. */
  private readonly queue: Job[] = [];
  private deadline: NodeJS.Timeout | undefined;
  private restart: NodeJS.Timeout | undefined;
  private readonly searches = new Map<number, { request: SearchRequest; onReport(report: Report): void }>();
  private lastSearchId = 0;

  constructor(
    private readonly workerFile: URL,
    private readonly log: Log,
  ) {}

  run<Name extends keyof Tasks>(
    name: Name,
    input: Parameters<Tasks[Name]>[0],
  ): Promise<ReturnType<Tasks[Name]>> {
    return new Promise((resolve, reject) => {
      if (this.queue.length >= MAX_PENDING_JOBS) {
        throw new Refusal("busy", "The wall is reading many patterns at once. Try again in a moment.");
      }
      this.queue.push({ message: { kind: "task", name, input }, resolve: resolve as Job["resolve"], reject });
      if (this.queue.length === 1) this.startNext();
    });
  }

  search<Given extends SearchRequest>(
    request: Given,
    onReport: (report: Reports[Given["kind"]]) => void,
  ): () => void {
    const id = ++this.lastSearchId;
    this.running().postMessage({ kind: "search", id, request } satisfies ToWorker);
    this.searches.set(id, { request, onReport });
    return (): void => {
      if (this.searches.delete(id)) this.worker?.postMessage({ kind: "cancel", id } satisfies ToWorker);
    };
  }

  async close(): Promise<void> {
    clearTimeout(this.deadline);
    clearTimeout(this.restart);
    for (const job of this.queue.splice(0)) job.reject(new Refusal("busy", "The wall is shutting down."));
    await this.dismissWorker();
  }

  private running(): Worker {
    if (this.worker) return this.worker;
    const worker = new Worker(this.workerFile, { resourceLimits: HEAP, execArgv: [] });
    worker.on("message", (message: FromWorker) => this.receive(message));
    worker.on("error", (error) => {
      logCrash(this.log, `The worker failed, and will be replaced: ${messageOf(error)}`, error);
      this.abandon(new Error(`The pattern could not be read: ${messageOf(error)}`));
    });
    this.worker = worker;
    for (const [id, { request }] of this.searches)
      worker.postMessage({ kind: "search", id, request } satisfies ToWorker);
    return worker;
  }

  private startNext(): void {
    if (this.queue.length === 0) return;
    this.running().postMessage(this.queue[0].message);
    const tooSlow = (): Refusal =>
      new Refusal("too-slow", "That pattern took too long to read. Send a smaller one.");
    this.deadline = setTimeout(() => this.abandon(tooSlow()), DEADLINE_MS);
  }

  private receive(message: FromWorker): void {
    if (message.kind === "done") this.finish((job) => job.resolve(message.result));
    else if (message.kind === "refused") {
      this.finish((job) => job.reject(new Refusal(message.code, message.message, message.details)));
    } else {
      const search = this.searches.get(message.id);
      if (message.report.isLast) this.searches.delete(message.id);
      search?.onReport(message.report);
    }
  }

  private finish(settle: (job: Job) => void): void {
    clearTimeout(this.deadline);
    const job = this.queue.shift();
    if (job) settle(job);
    this.startNext();
  }

  private abandon(error: Error): void {
    void this.dismissWorker();
    this.finish((job) => job.reject(error));
    // The next job starts a new worker, but scouting must not have to wait for one.
    clearTimeout(this.restart);
    this.restart = setTimeout(() => this.searches.size > 0 && this.running(), RESTART_MS);
  }

  private async dismissWorker(): Promise<void> {
    const { worker } = this;
    this.worker = undefined;
    // Any further message from it would be about a job that has already been answered.
    await worker
      ?.removeAllListeners("message")
      .removeAllListeners("error")
      .on("error", () => {})
      .terminate();
  }
}
