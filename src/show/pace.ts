/** After a stall, generations are caught up this far back and no further, so the wall never races. */
const LONGEST_CATCH_UP_MS = 1000;

/** When generations fall due. Each is timed from when the last was due, so late frames cause no drift. */
export class Pace {
  constructor(private lastDueMs: number) {}

  restart(nowMs: number): void {
    this.lastDueMs = nowMs;
  }

  dueAtMs(speed: number): number {
    return this.lastDueMs + 1000 / speed;
  }

  /** Takes one generation, if one is due. */
  take(nowMs: number, speed: number): boolean {
    const dueAtMs = this.dueAtMs(speed);
    // The margin keeps rounding error from making a generation miss the very moment it is due.
    if (nowMs < dueAtMs - 1e-6) return false;
    this.lastDueMs = Math.max(dueAtMs, nowMs - LONGEST_CATCH_UP_MS);
    return true;
  }
}
