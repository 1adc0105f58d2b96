import { type Grid, sameCells } from "./grid.ts";
import { scramble } from "./random.ts";
import { resultOf, type Search } from "./search.ts";
import { type Physics, World } from "./world.ts";

export type Fate =
  /** `generation` is the first of the final cycle. Death and stillness have period 1. */
  | { readonly kind: "dies" | "still" | "cycle"; readonly generation: number; readonly period: number }
  | { readonly kind: "unknown"; readonly generation: null; readonly period: null };

/** The stack holds about ln(generations) entries, so in practice this limit is never reached. */
const MAX_STACK = 256;
/** The work between two yields: a fraction of a millisecond on a desktop, and a few on a small Pi. */
export const WORK_A_YIELD = 10_000;

/** What one step costs a work budget: its flips, and a little for the step itself. */
export function workOf(world: World): number {
  return world.flipCount + 4;
}

/** The last step's change to a hash of the cells. It is an XOR, so a cell that flips back cancels out. */
function hashOfFlips({ flips, flipCount }: World): number {
  let hash = 0;
  for (let i = 0; i < flipCount; i++) hash ^= scramble(flips[i] + 1);
  return hash;
}

/**
 * Finds a cycle of any period in bounded memory, by Nivasch's stack algorithm: the stack keeps rising hashes, so it
 * still holds a cycle's smallest when that recurs. Hashes can collide, so the cells must then repeat too.
 */
export class CycleWatch {
  /** Set once the world is proved to repeat. */
  period: number | undefined;
  /** A hash of the cells that differ from those at the start. */
  hash = 0;
  private readonly stack: { hash: number; generation: number }[] = [];
  private suspect: { cells: Grid; hash: number; generation: number; dueGeneration: number } | undefined;

  constructor(private readonly world: World) {}

  /** Call after every step. */
  observe(): void {
    if (this.period !== undefined) return;
    const { world, stack } = this;
    if (world.flipCount === 0) {
      this.period = 1;
      return;
    }
    this.hash ^= hashOfFlips(world);
    const { hash, suspect } = this;
    const { generation } = world;

    if (suspect?.hash === hash && sameCells(suspect.cells, world.toGrid())) {
      this.period = generation - suspect.generation;
    } else if (suspect?.dueGeneration === generation) {
      this.suspect = undefined;
    }

    while (stack.length > 0 && stack[stack.length - 1].hash > hash) stack.pop();
    const top = stack.at(-1);
    if (top?.hash === hash) {
      const dueGeneration = 2 * generation - top.generation;
      this.suspect ??= { cells: world.toGrid(), hash, generation, dueGeneration };
    } else if (stack.length < MAX_STACK) {
      stack.push({ hash, generation });
    }
  }
}

/**
 * Steps a world until it is proved to repeat, `workBudget` (see `workOf`) is spent, or `shouldStop` says so.
 * @param shouldStop is called after every step, with `CycleWatch.hash` and the work so far
 */
export function* settle(
  world: World,
  workBudget: number,
  shouldStop?: (hash: number, work: number) => boolean,
): Search<{ period: number | undefined; work: number }> {
  const cycle = new CycleWatch(world);
  let [work, workAtYield] = [0, 0];
  while (cycle.period === undefined && work < workBudget) {
    world.step();
    cycle.observe();
    work += workOf(world);
    if (shouldStop?.(cycle.hash, work)) break;
    if (work - workAtYield < WORK_A_YIELD) continue;
    yield work - workAtYield;
    workAtYield = work;
  }
  yield work - workAtYield;
  return { period: cycle.period, work };
}

/** How a start ends, or `unknown` if finding out takes more than `workBudget`. */
export function fateOf(start: Grid, physics: Physics, workBudget: number): Fate {
  const world = new World(start, physics);
  const { period } = resultOf(settle(world, workBudget));
  if (period === undefined) return { kind: "unknown", generation: null, period: null };
  if (period > 1) return { kind: "cycle", generation: cycleStart(start, physics, period), period };
  return { kind: world.population === 0 ? "dies" : "still", generation: world.generation - 1, period };
}

/** Two copies, one period apart, first agree where the cycle begins. */
export function cycleStart(start: Grid, physics: Physics, period: number): number {
  const behind = new World(start, physics);
  const ahead = new World(start, physics);
  let difference = 0;
  const step = (world: World): void => {
    world.step();
    difference ^= hashOfFlips(world);
  };
  while (ahead.generation < period) step(ahead);
  while (difference !== 0 || !sameCells(behind.toGrid(), ahead.toGrid())) {
    step(behind);
    step(ahead);
  }
  return behind.generation;
}
