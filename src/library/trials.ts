// Runs a classic where it has been put, to see whether it does what its description says.
import { CycleWatch } from "../life/fate.ts";
import { DEAD, type Grid, liveCellsOf } from "../life/grid.ts";
import { GLIDER_CELLS } from "../life/lanes.ts";
import type { World } from "../life/world.ts";
import type { Behaviour, Ending } from "./classic.ts";

export const FULL_SCORE = 1;

/** A gun must fire for five minutes at the default speed, unless the whole wall repeats sooner. */
const FIRING_GENERATIONS = 2400;
/** A grower must stay active for twelve seconds at the default speed. A minute earns the full score. */
const CHURNING_GENERATIONS = { fewest: 96, most: 480 };
/** Ash and ships have a population that repeats within this many generations. */
const ASH_PERIOD = 12;

/** From 0, where it fails, to FULL_SCORE. `world` must hold `start`, and is stepped. */
export function scoreOf(behaviour: Behaviour, start: Grid, world: World): number {
  switch (behaviour.family) {
    case "ship":
      return Number(returns(world, start, behaviour.period, behaviour.shift));
    case "oscillator":
      return Number(returns(world, start, behaviour.period, [0, 0]));
    case "gun":
      return Number(keepsFiring(world, start, behaviour.period));
    case "grower":
      return behaviour.ending ? Number(endsAs(world, behaviour.ending)) : churningScore(world);
  }
}

/** Whether the start first comes back, moved by `shift`, after exactly `period` generations. */
function returns(
  world: World,
  start: Grid,
  period: number,
  [right, down]: readonly [number, number],
): boolean {
  const { width, height } = start;
  const moved = liveCellsOf(start).map(
    (cell) =>
      ((Math.floor(cell / width) + down + height) % height) * width + ((cell + right + width) % width),
  );
  while (world.generation < period) {
    world.step();
    if (world.population === moved.length && areLit(world, moved)) return world.generation === period;
  }
  return false;
}

/** Whether the gun is whole after every period, and has fired. The wreckage of its gliders can creep back to it. */
function keepsFiring(world: World, start: Grid, period: number): boolean {
  const gun = liveCellsOf(start);
  const watch = new CycleWatch(world);
  let lastGeneration = FIRING_GENERATIONS;
  while (world.generation < lastGeneration) {
    world.step();
    watch.observe();
    if (watch.period !== undefined) lastGeneration = Math.min(lastGeneration, world.generation + period);
    if (world.generation % period === 0 && !areLit(world, gun)) return false;
    // Its first two gliders must both be in the air.
    if (world.generation === 2 * period && world.population !== gun.length + 2 * GLIDER_CELLS) return false;
  }
  return true;
}

function endsAs(world: World, { generation, population }: Ending): boolean {
  while (world.generation < generation) world.step();
  const wasChanging = world.flipCount > 0;
  world.step();
  return wasChanging && world.flipCount === 0 && world.population === population;
}

function churningScore(world: World): number {
  const { fewest, most } = CHURNING_GENERATIONS;
  const populations = [world.population];
  let churned = 0;
  while (churned < most && world.generation < churned + 3 * ASH_PERIOD) {
    world.step();
    populations.push(world.population);
    const earlier = world.generation - ASH_PERIOD;
    if (earlier >= 0 && world.population !== populations[earlier]) churned = earlier + 1;
  }
  return churned < fewest ? 0 : Math.min(FULL_SCORE, churned / most);
}

function areLit(world: World, cells: Int32Array): boolean {
  return cells.every((cell) => world.stateAt(cell) !== DEAD);
}
