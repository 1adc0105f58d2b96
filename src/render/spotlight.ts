import { DEAD } from "../life/grid.ts";
import type { World } from "../life/world.ts";
import { type Color, mix, scaled, WHITE } from "./color.ts";

const WHITENESS = 0.55;
/** The share of its colour that any other cell keeps: after gamma, about a twentieth of its light. */
const DIMMED_SHARE = 0.26;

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
    const neighbours = new Int32Array(8);
    for (const cell of world.flips.subarray(0, world.flipCount)) {
      if (world.stateAt(cell) === DEAD) continue;
      world.neighboursOf(cell, neighbours);
      if (neighbours.some((near) => near >= 0 && isLit[near])) isLit[cell] = 1;
    }
  }

  colorOf(cell: number, usual: Color): Color {
    return this.isLit[cell] ? mix(usual, WHITE, WHITENESS) : scaled(usual, DIMMED_SHARE);
  }
}
