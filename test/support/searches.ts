import { Searches } from "../../src/jobs/searches.ts";

/** About what a desktop core does, in the units of `workOf`. */
const WORK_A_MS = 30_000;

/** Searches on a virtual clock. */
export class VirtualSearches extends Searches {
  private overdrawnMs = 0;

  /** Does what a desktop would have done in that time, keeping to its share. */
  workFor(elapsedMs: number): void {
    let leftMs = elapsedMs - this.overdrawnMs;
    for (let share = this.cpuShare; share !== undefined && leftMs > 0; share = this.cpuShare) {
      leftMs -= this.step() / WORK_A_MS / share;
    }
    this.overdrawnMs = Math.max(0, -leftMs);
  }
}
