import type { World } from "./world.ts";

/** 12 covers ships and the common oscillators at once; 120 adds periods 5, 8 and 15, and takes longer. */
const LAGS = [12, 120];
const REMEMBERED = 128;

/**
 * Notices when a world only repeats its counts. Ships that circle a torus do so at once, though the cells
 * themselves may not repeat for thousands of generations.
 */
export class LullWatch {
  /** How many generations the lull has lasted; 0 while the world is lively. */
  length = 0;
  private readonly populations = new Int32Array(REMEMBERED).fill(-1);
  private readonly flipCounts = new Int32Array(REMEMBERED);
  private readonly streaks = new Int32Array(LAGS.length);
  private slot = 0;

  /** Call after every step. */
  observe({ population, flipCount }: World): void {
    const { populations, flipCounts, streaks, slot } = this;
    this.length = 0;
    for (let i = 0; i < LAGS.length; i++) {
      const then = (slot + REMEMBERED - LAGS[i]) % REMEMBERED;
      streaks[i] = populations[then] === population && flipCounts[then] === flipCount ? streaks[i] + 1 : 0;
      this.length = Math.max(this.length, streaks[i]);
    }
    populations[slot] = population;
    flipCounts[slot] = flipCount;
    this.slot = (slot + 1) % REMEMBERED;
  }
}
