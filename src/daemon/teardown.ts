import { messageOf } from "../base/errors.ts";
import type { Log } from "../base/log.ts";

/** Short enough that every step still runs before systemd loses patience. */
const STEP_MS = 3000;

/** Stops parts in the reverse of the order they started. If one fails or hangs, the rest are still stopped. */
export class Teardown {
  private readonly steps: { stop(): unknown; limitMs: number }[] = [];

  constructor(private readonly log: Log) {}

  add(stop: () => unknown, limitMs = STEP_MS): void {
    this.steps.push({ stop, limitMs });
  }

  async run(): Promise<void> {
    for (let step = this.steps.pop(); step; step = this.steps.pop()) {
      const { stop, limitMs } = step;
      let timer: NodeJS.Timeout | undefined;
      const overdue = new Promise((_, reject) => {
        timer = setTimeout(() => reject(new Error("a part did not stop in time")), limitMs);
      });
      try {
        await Promise.race([overdue, Promise.resolve().then(stop)]);
      } catch (error) {
        this.log.error(`While stopping: ${messageOf(error)}`);
      }
      clearTimeout(timer);
    }
  }
}
