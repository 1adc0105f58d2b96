import { DEAD, EXPANDING } from "../life/grid.ts";
import type { Random } from "../life/random.ts";
import type { World } from "../life/world.ts";
import { type Color, ramp, WHITE } from "./color.ts";
import type { Theme } from "./themes.ts";

const HUES = 256;
/** Every hue is vivid, and blue is lightened because pure blue is too dark beside the rest. */
const WHEEL = ramp(
  [0xff2020, 0xff8000, 0xffe000, 0x30ff30, 0x00ffd0, 0x1090ff, 0x8040ff, 0xff20c0, 0xff2020],
  HUES + 1,
);
const RADIANS_A_HUE = (2 * Math.PI) / HUES;
/** The most that a newborn strays from its parents. Without it, a long run would end in a single hue. */
const DRIFT_HUES = 8;

/** A newborn takes its parents' mean hue. Only the hue is inherited, so no amount of mixing makes grey. */
export class InheritTheme implements Theme {
  private readonly hues: Uint8Array;
  private readonly wasAlive: Uint8Array;
  private readonly neighbours = new Int32Array(8);

  constructor(
    private readonly world: World,
    private readonly random: Random,
  ) {
    const { width, height } = world;
    this.wasAlive = world.toGrid().cells;
    // The first cells take their hue from their bearing, so that each part of the wall starts a family.
    const offset = random() * HUES;
    this.hues = this.wasAlive.map((state, cell) => {
      if (state === DEAD) return 0;
      const bearing = Math.atan2(Math.floor(cell / width) / height - 0.5, (cell % width) / width - 0.5);
      return Math.round(offset + bearing / RADIANS_A_HUE);
    });
  }

  stepped(): void {
    const { flips, flipCount } = this.world;
    for (let i = 0; i < flipCount; i++) {
      if (this.wasAlive[flips[i]] === DEAD) this.hues[flips[i]] = this.inheritedHue(flips[i]);
    }
    for (let i = 0; i < flipCount; i++) this.wasAlive[flips[i]] = this.world.stateAt(flips[i]);
  }

  colorOf(cell: number): Color {
    return this.world.stateAt(cell) === EXPANDING ? WHITE : WHEEL[this.hues[cell]];
  }

  private inheritedHue(cell: number): number {
    let x = 0;
    let y = 0;
    this.world.neighboursOf(cell, this.neighbours);
    for (const parent of this.neighbours) {
      if (parent < 0 || this.wasAlive[parent] === DEAD) continue;
      x += Math.cos(this.hues[parent] * RADIANS_A_HUE);
      y += Math.sin(this.hues[parent] * RADIANS_A_HUE);
    }
    return Math.round(Math.atan2(y, x) / RADIANS_A_HUE + (2 * this.random() - 1) * DRIFT_HUES);
  }
}
