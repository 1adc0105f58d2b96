// Why a cell is about to do what it does, in words.
import { DEAD, EXPANDING } from "../../src/life/grid.ts";
import type { World } from "../../src/life/world.ts";

const NUMBERS = "No One Two Three Four Five Six Seven Eight".split(" ");

/** In reading order, and negative past a dead edge. */
export function neighboursOf(world: World, cell: number): number[] {
  const neighbours = new Int32Array(8);
  world.neighboursOf(cell, neighbours);
  return [...neighbours];
}

/** One sentence, such as "Three lit neighbours: it will be born." */
export function explain(world: World, cell: number): string {
  const { birth, survival } = world.rule;
  const state = world.stateAt(cell);
  const lit = neighboursOf(world, cell)
    .map((other) => (other < 0 ? DEAD : world.stateAt(other)))
    .filter(Boolean);
  const count = lit.reduce((sum, each) => sum + each, 0);
  const weight = count > lit.length && state !== EXPANDING ? `, or ${count} with amber counted twice` : "";
  const cause = `${NUMBERS[lit.length]} lit neighbour${lit.length === 1 ? "" : "s"}${weight}`;
  if (state === DEAD) return `${cause}: it will ${(birth >> count) & 1 ? "be born" : "stay dark"}.`;
  if (state === EXPANDING && count > 0) return `${cause}: it will live on, as amber cells need only one.`;
  if ((survival >> count) & 1) return `${cause}: it will live on.`;
  if (survival === 0) return `${cause}: it will die, as every cell does under this rule.`;
  // Some rules let a cell live with both more and fewer.
  const [livesWithMore, livesWithFewer] = [survival >> count !== 0, survival % (1 << count) !== 0];
  if (livesWithMore && livesWithFewer) return `${cause}: it will die.`;
  return `${cause}: it will die ${livesWithMore ? "of loneliness" : "of overcrowding"}.`;
}

/** What a cell's place on the rim does to its neighbours. */
export function edgeRemark({ width, height, edges }: World, cell: number): string | undefined {
  const [x, y] = [cell % width, Math.floor(cell / width)];
  if (x > 0 && y > 0 && x < width - 1 && y < height - 1) return undefined;
  return edges === "wrap" ? "Some neighbours are on the opposite edge." : "Past the edge, all is dark.";
}

/** What a step did to a cell. */
export function outcome(before: number, after: number): string {
  if (before === DEAD) return after === DEAD ? "It stayed dark." : "It was born.";
  return after === DEAD ? "It died." : "It lived on.";
}
