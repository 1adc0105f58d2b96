const FLASH_SHARE = 1 / 4;
const FLASHES_A_WINDOW = 3;
/** A second, and a margin for frames that the wire delays. */
const WINDOW_MS = 1080;
/** Generations a second at which the commonest strobe, period 2, stays within the limit. */
const SLOW_SPEED = 5.5;
const CALM_MS = 1500;
const DARK = 0;

/**
 * Keeps the wall to three flashes a second. It counts the lit cells that have lit up since the last flash,
 * and a quarter of the wall makes the next, however many generations or commands it took to get there.
 */
export class FlashGuard {
  /** Set while a change waits to be shown, to when it may be. */
  heldUntilMs: number | undefined;
  /** For each lit cell, which flash was being counted when it lit. */
  private readonly litDuring: Uint32Array;
  private flash = 1;
  private litCount = 0;
  private newlyLitCount = 0;
  private flashTimesMs: number[] = [];
  private slowUntilMs = -Infinity;

  constructor(area: number) {
    this.litDuring = new Uint32Array(area);
  }

  setLit(cell: number, isLit: boolean): void {
    const during = this.litDuring[cell];
    if (isLit === (during !== DARK)) return;
    this.litDuring[cell] = isLit ? this.flash : DARK;
    this.litCount += isLit ? 1 : -1;
    if (isLit) this.newlyLitCount++;
    else if (during === this.flash) this.newlyLitCount--;
  }

  /** Every lit cell is about to light up again: brighter, or on another LED. */
  relight(): void {
    this.newlyLitCount += this.litCount;
  }

  /** Call after every change to the picture, before it is shown. */
  check(nowMs: number): void {
    if (this.newlyLitCount < this.litDuring.length * FLASH_SHARE) return;
    this.flash++;
    this.newlyLitCount = 0;
    // Changes made while one is held back are all shown with it, as one flash.
    if (this.heldUntilMs !== undefined) return;

    const times = this.flashTimesMs;
    const isTooSoon = times.length === FLASHES_A_WINDOW && nowMs < times[0] + WINDOW_MS;
    if (isTooSoon || this.isSlowing(nowMs)) {
      const evenlySpacedMs = times[times.length - 1] + WINDOW_MS / FLASHES_A_WINDOW;
      this.heldUntilMs = Math.max(nowMs, times[0] + WINDOW_MS, evenlySpacedMs);
      this.slowUntilMs = this.heldUntilMs + CALM_MS;
    }
    this.flashTimesMs = [...times, this.heldUntilMs ?? nowMs].slice(-FLASHES_A_WINDOW);
  }

  /** Whether the changes so far may be shown now. If so, the caller shows them. */
  admit(nowMs: number): boolean {
    this.check(nowMs);
    if (this.heldUntilMs !== undefined && nowMs < this.heldUntilMs) return false;
    this.heldUntilMs = undefined;
    return true;
  }

  isSlowing(nowMs: number): boolean {
    return nowMs < this.slowUntilMs;
  }

  /** When the guard will next ease by itself. */
  dueAtMs(nowMs: number): number {
    return this.heldUntilMs ?? (this.isSlowing(nowMs) ? this.slowUntilMs : Infinity);
  }

  /** The fastest that generations may come now. None may pass a change that is still waiting to be shown. */
  maxSpeed(nowMs: number): number {
    if (this.heldUntilMs !== undefined) return 0;
    return this.isSlowing(nowMs) ? SLOW_SPEED : Infinity;
  }
}
