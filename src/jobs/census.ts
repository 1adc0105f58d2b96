// The worker's two uses of the census.
import { type Ash, ashOf, tally } from "../life/ash.ts";
import type { LifeObject } from "../life/census.ts";
import { DEAD, type Grid } from "../life/grid.ts";
import { NAMES, titleOf } from "../life/object-names.ts";
import { LIFE } from "../life/rule.ts";
import type { Physics } from "../life/world.ts";

export interface Sighting extends Pick<LifeObject, "apgcode" | "rows"> {
  readonly count: number;
  /** The cells of every object of this kind, in all their phases. */
  readonly cells: number[];
}

export interface WorldObjects {
  readonly settled: boolean;
  readonly objects: { apgcode: string; title: string; cells: number[] }[];
}

/** The kinds that a run has made, the commonest first, or undefined if it had not settled after all. */
export function sightings({ origin, grid, generation, edges }: Ash): Sighting[] | undefined {
  const stoodBefore = ({ cellsAt }: LifeObject): boolean =>
    origin.beganWithGlider &&
    cellsAt(origin.generation - generation).every((cell) => origin.grid.cells[cell] !== DEAD);
  const made = ashOf(grid, { edges, rule: LIFE })?.filter((object) => !stoodBefore(object));
  if (!made) return undefined;
  return tally(made).map(([{ apgcode, rows, period }, count]) => {
    const phases = made
      .filter((object) => object.apgcode === apgcode)
      .flatMap(({ cellsAt }) => Array.from({ length: period }, (_, phase) => cellsAt(phase)));
    return { apgcode, rows, count, cells: [...new Set(phases.flat())] };
  });
}

export function objects(world: Physics & { readonly grid: Grid }): WorldObjects {
  const ash = ashOf(world.grid, world);
  const names = world.rule.name === LIFE.name ? NAMES : {};
  const named = (ash ?? []).map(({ apgcode, rows, cellsAt }) => ({
    apgcode,
    title: titleOf({ apgcode, rows }, names[apgcode]),
    cells: cellsAt(0).sort((a, b) => a - b),
  }));
  return { settled: ash !== undefined, objects: named };
}
