import { getPriority, setPriority } from "node:os";
import { parentPort } from "node:worker_threads";
import { Refusal } from "../base/errors.ts";
import { bufferCollector, keepNewObjectsYoung } from "../base/garbage.ts";
import type { FromWorker, ToWorker } from "./messages.ts";
import { Searches, type SearchRequest } from "./searches.ts";
import { Slices } from "./slices.ts";
import { TASKS, type Tasks } from "./tasks.ts";

// Only on Linux does a priority belong to the thread. Elsewhere it would slow the frames too.
if (process.platform === "linux") setPriority(Math.max(getPriority(), 10));

keepNewObjectsYoung();
const collectBuffers = bufferCollector();
const searches = new Searches();
const slices = new Slices(searches);
const cancellers = new Map<number, () => void>();

parentPort?.on("message", (message: ToWorker) => {
  if (message.kind === "task") {
    send(perform(message.name, message.input));
    collectBuffers();
  } else if (message.kind === "search") search(message.id, message.request);
  else {
    cancellers.get(message.id)?.();
    cancellers.delete(message.id);
  }
});

function search(id: number, request: SearchRequest): void {
  const cancel = searches.search(request, (report) => {
    if (report.isLast) cancellers.delete(id);
    send({ kind: "report", id, report });
  });
  cancellers.set(id, cancel);
  slices.resume();
}

function send(message: FromWorker): void {
  parentPort?.postMessage(message);
}

function perform(name: keyof Tasks, input: unknown): FromWorker {
  try {
    return { kind: "done", result: TASKS[name](input as never) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { kind: "refused", code: error.code, message: error.message, details: error.details };
  }
}
