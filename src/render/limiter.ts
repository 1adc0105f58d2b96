export interface PowerBudget {
  readonly maxMilliamps: number;
  /** What one channel draws at full. */
  readonly channelMilliamps: number;
  /** What one LED draws when dark. */
  readonly idleMilliamps: number;
}

/** The level rises only to what a whole window of frames would have allowed. */
const WINDOW_MS = 3000;
/** A smaller rise is not worth making, as the next busy generation would undo it. */
const LEAST_RISE = 1.15;
/** The eye sees ratios, so the level rises by a share of itself, and by TRACE more so that it can leave 0. */
const RISE_A_STEP = 1.015;
const TRACE = 0.0001;
const RISE_STEP_MS = 100;

/**
 * Chooses the level (0 to 1) at which LEDs are driven. It falls at once and rises late and slowly, since a
 * level that followed the population would make the whole wall pulse.
 */
export class Limiter {
  level = 0;
  /** When the level may next move by itself. */
  dueAtMs = Infinity;
  private wanted = 0;
  private goal = 0;
  private lowest = 0;
  private windowEndsAtMs = 0;
  private roseAtMs = 0;

  get isLimiting(): boolean {
    return this.level < this.wanted;
  }

  /**
   * @param wanted the brightness that was asked for
   * @param ceiling the highest level at which this frame stays within the budget
   */
  update(wanted: number, ceiling: number, nowMs: number): void {
    const allowed = Math.min(wanted, ceiling);
    const isWorthRisingTo = (level: number): boolean =>
      level > this.level && (level === wanted || level >= this.level * LEAST_RISE);

    if (wanted !== this.wanted || allowed < this.level) {
      this.wanted = wanted;
      this.level = allowed;
      this.goal = allowed;
      this.openWindow(allowed, nowMs);
    }
    this.lowest = Math.min(this.lowest, allowed);
    if (nowMs >= this.windowEndsAtMs) {
      if (isWorthRisingTo(this.lowest)) this.goal = this.lowest;
      this.openWindow(allowed, nowMs);
    }

    this.goal = Math.min(this.goal, allowed);
    if (this.level < this.goal && nowMs >= this.roseAtMs + RISE_STEP_MS) {
      this.level = Math.min(this.goal, this.level * RISE_A_STEP + TRACE);
      this.roseAtMs = nowMs;
    }
    if (this.level < this.goal) this.dueAtMs = this.roseAtMs + RISE_STEP_MS;
    else this.dueAtMs = isWorthRisingTo(allowed) ? this.windowEndsAtMs : Infinity;
  }

  private openWindow(allowed: number, nowMs: number): void {
    this.lowest = allowed;
    this.windowEndsAtMs = nowMs + WINDOW_MS;
  }
}
