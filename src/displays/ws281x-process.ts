import { type ChildProcessByStdio, spawn } from "node:child_process";
import type { Readable, Writable } from "node:stream";
import { fileURLToPath } from "node:url";
import { type ChildSettings, END_OF_ANSWER } from "./ws281x-protocol.ts";

const CHILD_SCRIPT = fileURLToPath(new URL("./ws281x-child.js", import.meta.url));
/** The child runs a few lines of script, so it needs little heap. A warning would read as a failed send. */
const NODE_FLAGS = ["--max-semi-space-size=1", "--no-warnings"];

/** A Pi Zero that is still booting can take many seconds to start Node. */
const START_LIMIT_MS = 30_000;
const FRAME_LIMIT_MS = 3000;
const STOP_LIMIT_MS = 1000;

/** The parent's end of the child process. Each request resolves with what went wrong, or with "". */
export class Ws281xProcess {
  readonly started: Promise<string>;
  private readonly child: ChildProcessByStdio<Writable, null, Readable>;
  private readonly ended: Promise<string>;
  private ending: string | undefined;
  private printed = "";
  private onAnswer: (complaint: string) => void = () => {};

  constructor(settings: ChildSettings) {
    this.child = spawn(process.execPath, [...NODE_FLAGS, CHILD_SCRIPT, JSON.stringify(settings)], {
      stdio: ["pipe", "ignore", "pipe"],
    });
    this.ended = new Promise((resolve) => {
      this.child.on("error", (error) => resolve(`its process did not start: ${error.message}`));
      this.child.on("close", (code, signal) =>
        resolve(`its process ended with ${signal ?? `status ${code}`}`),
      );
    });
    void this.ended.then((ending) => {
      this.ending = `${this.printed} ${ending}`.trim();
      this.onAnswer(this.ending);
    });
    // A broken pipe means that the child has ended, which is reported above.
    this.child.stdin.on("error", () => {});
    this.child.stderr.setEncoding("utf8").on("data", (text: string) => this.hear(text));
    this.started = this.nextAnswer(START_LIMIT_MS);
  }

  async send(pixels: Uint32Array): Promise<string> {
    if (this.ending !== undefined) return this.ending;
    this.child.stdin.write(new Uint8Array(pixels.buffer));
    return this.nextAnswer(FRAME_LIMIT_MS);
  }

  async stop(): Promise<void> {
    this.child.stdin.end();
    const timer = setTimeout(() => this.child.kill("SIGKILL"), STOP_LIMIT_MS);
    await this.ended;
    clearTimeout(timer);
  }

  private hear(text: string): void {
    const [answer, rest] = (this.printed + text).split(END_OF_ANSWER);
    this.printed = rest ?? answer;
    if (rest !== undefined) this.onAnswer(answer.trim());
  }

  private nextAnswer(limitMs: number): Promise<string> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, limitMs, `its process gave no answer for ${limitMs / 1000} s`);
      this.onAnswer = (complaint: string): void => {
        clearTimeout(timer);
        resolve(complaint);
      };
    });
  }
}
