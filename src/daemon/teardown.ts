import { messageOf } from "../base/errors.ts";
import type { Log } from "../base/log.ts";

/** Short enough that every step still runs before systemd loses patience. */
const STEP_MS = 3000;

/** Stops parts in the reverse of the order they started. One that fails or hangs does not spare the rest. */
export class Teardown {
  private readonly steps: (() => unknown)[] = [];

  constructor(private readonly log: Log) {}

  add(step: () => unknown): void {
    this.steps.push(step);
  }

  async run(): Promise<void> {
    for (let step = this.steps.pop(); step; step = this.steps.pop()) {
      let timer: NodeJS.Timeout | undefined;
      const overdue = new Promise((_, reject) => {
        timer = setTimeout(() => reject(new Error("a part did not stop in time")), STEP_MS);
      });
      try {
        await Promise.race([overdue, Promise.resolve().then(step)]);
      } catch (error) {
        this.log.error(`While stopping: ${messageOf(error)}`);
      }
      clearTimeout(timer);
    }
  }
}
