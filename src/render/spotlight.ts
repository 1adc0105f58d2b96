import { DEAD } from "../life/grid.ts";
import type { World } from "../life/world.ts";
import { type Color, mix, scaled, WHITE } from "./color.ts";

const WHITENESS = 0.55;
/** Of its colour, which is about a twentieth of its light. */
const DIMMED_SHARE = 0.26;
const AROUND = [-1, 0, 1];

/** Makes some objects of a settled world glow, and dims the rest. */
export class Spotlight {
  private readonly isLit: Uint8Array;

  constructor(
    private readonly world: World,
    readonly cells: readonly number[],
  ) {
    this.isLit = new Uint8Array(world.width * world.height);
    for (const cell of cells) this.isLit[cell] = 1;
  }

  /** A cell that is born beside a glowing one glows too, so the light follows a ship. */
  stepped(): void {
    const { world, isLit } = this;
    const { width, height, edges } = world;
    for (const cell of world.flips.subarray(0, world.flipCount)) {
      if (world.stateAt(cell) === DEAD) continue;
      for (const x of AROUND.map((step) => (cell % width) + step)) {
        for (const y of AROUND.map((step) => Math.floor(cell / width) + step)) {
          const isOutside = x < 0 || y < 0 || x === width || y === height;
          if (edges === "wrap" || !isOutside)
            isLit[cell] |= isLit[((y + height) % height) * width + ((x + width) % width)];
        }
      }
    }
  }

  colorOf(cell: number, usual: Color): Color {
    return this.isLit[cell] ? mix(usual, WHITE, WHITENESS) : scaled(usual, DIMMED_SHARE);
  }
}
