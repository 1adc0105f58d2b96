import { IndexSet } from "../base/index-set.ts";

/** A little under a third each way, so that no rounding hides a flash. */
const FALL = 0.68;
const RISE = 1.32;
/** Each light has five times in `timesMs`: its last four flashes, oldest first, and at index FELL its last fall. */
const TIMES = 5;
const FELL = 4;
/** Added to every time, so that an unused 0 reads as long ago. 32 bits wrap every 49 days, but differences hold. */
const LONG_AGO_MS = 2 ** 30;

/** Lights whose luminance can be read: LEDs, or the cells of a picture. */
export interface Lights {
  /** Those that differ from the last frame that was let through. */
  readonly changed: IndexSet;
  luminanceOf(light: number): number;
}

/**
 * Prevents strobing: within any `windowMs`, at most a quarter of the lights may flash more than three times. A flash
 * is luminance falling, and then rising, by a third. It judges only the frames, so it works whatever caused them.
 */
export class FlashGuard {
  private readonly timesMs: Int32Array;
  /** The peak of a light that last rose, or the trough of one that last fell. */
  private readonly extremes: Float32Array;
  private readonly hasRisen: Uint8Array;
  /** Every light with four flashes in the window, and perhaps some that have since calmed. */
  private readonly flashing: IndexSet;

  /**
   * @param countsFrom with "rise", a flash is in the window if its rise is. That is stricter than "fall", where
   * all of it must be.
   */
  constructor(
    count: number,
    private readonly windowMs: number,
    private readonly countsFrom: "fall" | "rise",
  ) {
    this.timesMs = new Int32Array(count * TIMES);
    this.extremes = new Float32Array(count);
    this.hasRisen = new Uint8Array(count);
    this.flashing = new IndexSet(count);
  }

  /** Whether this frame may be shown now, on a wall with `count` lights in use. */
  allows(lights: Lights, count: number, nowMs: number): boolean {
    const { flashing } = this;
    const { changed } = lights;
    if (flashing.size + changed.size <= count / 4) return true;
    flashing.retain((light) => this.isInWindow(light, 0, nowMs));
    let joining = 0;
    for (let i = 0; i < changed.size; i++) {
      const light = changed.items[i];
      const isOneShort = this.isInWindow(light, 1, nowMs) && !flashing.has(light);
      if (isOneShort && this.rises(light, lights.luminanceOf(light))) joining++;
    }
    return joining === 0 || flashing.size + joining <= count / 4;
  }

  /** Call for every frame that is shown. */
  record(lights: Lights, nowMs: number): void {
    const { timesMs, extremes, hasRisen } = this;
    const { changed } = lights;
    for (let i = 0; i < changed.size; i++) {
      const light = changed.items[i];
      const luminance = lights.luminanceOf(light);
      const first = light * TIMES;
      if (this.rises(light, luminance)) {
        hasRisen[light] = 1;
        for (let at = first; at < first + 3; at++) timesMs[at] = timesMs[at + 1];
        timesMs[first + 3] = this.countsFrom === "rise" ? nowMs + LONG_AGO_MS : timesMs[first + FELL];
        if (this.isInWindow(light, 0, nowMs)) this.flashing.add(light);
      } else if (hasRisen[light] && luminance <= extremes[light] * FALL) {
        hasRisen[light] = 0;
        timesMs[first + FELL] = nowMs + LONG_AGO_MS;
      } else if (hasRisen[light] ? luminance < extremes[light] : luminance > extremes[light]) {
        continue;
      }
      extremes[light] = luminance;
    }
  }

  /** A guard for `count` lights that start dark. It keeps every light's history, since the wall may grow back. */
  restarted(count: number, windowMs: number): FlashGuard {
    const guard = new FlashGuard(Math.max(count, this.extremes.length), windowMs, this.countsFrom);
    guard.timesMs.set(this.timesMs);
    guard.flashing.addAll(this.flashing);
    return guard;
  }

  private rises(light: number, luminance: number): boolean {
    return !this.hasRisen[light] && luminance > 0 && luminance >= this.extremes[light] * RISE;
  }

  private isInWindow(light: number, flash: number, nowMs: number): boolean {
    return (nowMs + LONG_AGO_MS - this.timesMs[light * TIMES + flash]) >>> 0 <= this.windowMs;
  }
}
