/** What the file system adds to each save, on top of the file itself. */
export const SAVE_OVERHEAD_BYTES = 76 * 1024;
export const DAY_MS = 86_400_000;
/** About forty saves in a row, which is more than a busy few minutes need. */
const RESERVE_BYTES = 40 * SAVE_OVERHEAD_BYTES;
const BYTES_A_MS = 5_000_000 / DAY_MS;

/** Spares the SD card from saves that a script could ask for without end. */
export class SaveBudget {
  /** When all that has been spent will have been earned back. */
  private paidOffAtMs = -Infinity;

  /** @param times how many times the usual budget it is */
  constructor(private readonly times = 1) {}

  /** How long until there is budget for another save. */
  waitMs(): number {
    return Math.max(0, this.paidOffAtMs - RESERVE_BYTES / BYTES_A_MS - performance.now());
  }

  spend(bytes: number): void {
    this.paidOffAtMs = Math.max(this.paidOffAtMs, performance.now()) + bytes / this.times / BYTES_A_MS;
  }
}
