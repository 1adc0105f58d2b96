import { DEAD } from "../life/grid.ts";
import type { World } from "../life/world.ts";

/** Finds the last step's newborns and their parents. It keeps no history, so edits to the world need no handling. */
export class Births {
  private readonly hasFlipped: Uint8Array;
  private readonly parents = new Int32Array(8);

  constructor(private readonly world: World) {
    this.hasFlipped = new Uint8Array(world.width * world.height);
  }

  /** Call straight after a step. Only the first `parentCount` items of `parents` are parents. */
  forEach(visit: (newborn: number, parents: Int32Array, parentCount: number) => void): void {
    const { world, hasFlipped, parents } = this;
    const { flips, flipCount } = world;
    for (let i = 0; i < flipCount; i++) hasFlipped[flips[i]] = 1;
    for (let i = 0; i < flipCount; i++) {
      if (world.stateAt(flips[i]) === DEAD) continue;
      world.neighboursOf(flips[i], parents);
      let parentCount = 0;
      for (let n = 0; n < 8; n++) if (this.wasAlive(parents[n])) parents[parentCount++] = parents[n];
      visit(flips[i], parents, parentCount);
    }
    for (let i = 0; i < flipCount; i++) hasFlipped[flips[i]] = 0;
  }

  private wasAlive(cell: number): boolean {
    return cell >= 0 && (this.world.stateAt(cell) === DEAD) === (this.hasFlipped[cell] === 1);
  }
}
