import { getPriority, setPriority } from "node:os";
import { parentPort } from "node:worker_threads";
import { Refusal } from "../base/errors.ts";
import type { FromWorker, ToWorker } from "./messages.ts";
import { scoutInSlices } from "./slices.ts";
import { TASKS, type Tasks } from "./tasks.ts";

// Only on Linux does a priority belong to the thread. Elsewhere it would slow the frames too.
if (process.platform === "linux") setPriority(Math.max(getPriority(), 10));

let stopScouting: (() => void) | undefined;

parentPort?.on("message", (message: ToWorker) => {
  if (message.kind === "task") return send(perform(message.name, message.input));
  const { order } = message;
  stopScouting?.();
  stopScouting = order && scoutInSlices(order, (grid) => send({ kind: "soup", seed: order.seed, grid }));
});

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
