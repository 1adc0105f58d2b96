// Finds the still lifes, oscillators and ships in a settled world.
import { apgcodeOf, spell } from "./apgcode.ts";
import { ALIVE, EXPANDING, type Grid, populationOf, toRows } from "./grid.ts";
import { groupsAfter } from "./groups.ts";
import { cornerOf, gridOf, livePointsOf, type Point, pointOf } from "./points.ts";
import type { Rule } from "./rule.ts";
import { type Physics, World } from "./world.ts";

/** A world is watched for two of its periods, but for at most this many generations. */
const MOST_GENERATIONS = 400;
/** A crowded world is watched for fewer, so that its live cells times the generations stay under this. */
const MOST_CELL_GENERATIONS = 400_000;
/** Enough to see a ship's whole period twice. */
const FEWEST_GENERATIONS = 8;
/** More than a soup leaves on the largest world. A census of more would not fit in the worker's memory. */
const MOST_CELLS = 40_000;
/** A group with more cells, or spread over more, is not tried as an object. */
const MOST_OBJECT_CELLS = 1000;
const MOST_OBJECT_AREA = 256 * 256;
/** The most room that an object is given to move or swell in, when it is run alone. */
const MOST_MARGIN = 24;
/** In Life no ship flies faster than a cell in two generations, so in this time none leaves its margin. */
const LONGEST_SHIP_PERIOD = 2 * MOST_MARGIN;

export interface LifeObject {
  readonly apgcode: string;
  /** Its phase with the fewest cells. */
  readonly rows: string[];
  readonly period: number;
  /** Its cells at a generation counted from the census, which may be negative. A cell past a dead edge is -1. */
  cellsAt(generation: number): number[];
}

/** One whole period of an object that is alone on an endless plane. */
interface Orbit extends Pick<LifeObject, "apgcode" | "rows"> {
  /** The first phase has its top left corner at 0,0. */
  readonly phases: Point[][];
  /** How far it moves in a period. */
  readonly shift: Point;
}

/**
 * The objects in a world. Cells that are still changing, or that stand only because of an edge, are in none.
 * @param period the world's own, if it is known
 */
export function takeCensus(grid: Grid, physics: Physics, period = Infinity): LifeObject[] {
  const population = populationOf(grid);
  // An apgcode has only two states.
  if (population > MOST_CELLS || grid.cells.includes(EXPANDING)) return [];
  const affordable = Math.max(FEWEST_GENERATIONS, Math.floor(MOST_CELL_GENERATIONS / population));
  const watched = Math.min(2 * period, MOST_GENERATIONS, affordable);
  const orbits = new Map<string, Orbit | undefined>();

  const objectOf = (points: Point[]): LifeObject | undefined => {
    const shape = spell(points);
    if (!orbits.has(shape)) orbits.set(shape, orbitOf(points, physics.rule, watched));
    const orbit = orbits.get(shape);
    if (!orbit) return undefined;
    const { apgcode, rows, phases, shift } = orbit;
    const corner = cornerOf(points);
    const cellsAt = (generation: number): number[] => {
      const laps = Math.floor((generation - watched) / phases.length);
      const [left, top] = [corner.x + laps * shift.x, corner.y + laps * shift.y];
      const phase = phases[modulo(generation - watched, phases.length)];
      return phase.map(({ x, y }) => cellAt(left + x, top + y, grid, physics));
    };
    const wasThere = cellsAt(0).every((cell) => grid.cells[cell] === ALIVE);
    const hasRoom = phases.every((_, generation) => cellsAt(generation).every((cell) => cell >= 0));
    return wasThere && hasRoom ? { apgcode, rows, period: phases.length, cellsAt } : undefined;
  };

  return groupsAfter(watched, new World(grid, physics))
    .filter((cells) => cells.length <= MOST_OBJECT_CELLS)
    .flatMap((cells) => {
      const points = cells.map((cell) => pointOf(cell, grid));
      for (const flat of physics.edges === "wrap" ? unrollings(points, grid) : [points]) {
        const object = objectOf(flat);
        if (object) return [object];
      }
      return [];
    });
}

/** Whether all of a pattern is one ship, or several of the same period that fly together. */
export function isShip(pattern: Grid, rule: Rule): boolean {
  const population = populationOf(pattern);
  if (population === 0 || population > MOST_OBJECT_CELLS) return false;
  return orbitOf(livePointsOf(pattern), rule, LONGEST_SHIP_PERIOD)?.apgcode.startsWith("xq") ?? false;
}

/** Runs cells alone until their shape comes back, if it does within so many generations. */
function orbitOf(points: readonly Point[], rule: Rule, generations: number): Orbit | undefined {
  const margin = Math.min(generations, MOST_MARGIN) + 1;
  const start = gridOf(points, margin);
  if (start.cells.length > MOST_OBJECT_AREA) return undefined;
  const world = new World(start, { edges: "dead", rule });
  const look = (): Point[] =>
    livePointsOf(world.toGrid()).map(({ x, y }) => ({ x: x - margin, y: y - margin }));
  const [phases, shape] = [[look()], spell(points)];
  while (world.generation < generations) {
    world.step();
    if (world.population === 0 || world.population > MOST_OBJECT_CELLS) return undefined;
    const phase = look();
    if (phase.length === points.length && spell(phase) === shape) {
      const shift = cornerOf(phase);
      const smallest = phases.reduce((a, b) => (b.length < a.length ? b : a));
      const apgcode = apgcodeOf(phases, shift.x !== 0 || shift.y !== 0);
      return { apgcode, rows: toRows(gridOf(smallest)), phases, shift };
    }
    if (world.flipCount === 0) return undefined;
    phases.push(phase);
  }
  return undefined;
}

/** A group may straddle a torus's edges. Gives it plain coordinates by cutting at empty columns and rows, widest first. */
function* unrollings(points: readonly Point[], { width, height }: Grid): Generator<Point[]> {
  const cuts = (axis: "x" | "y", side: number): number[] => {
    const used = [...new Set(points.map((point) => point[axis]))].sort((a, b) => a - b);
    const gaps = used.map((at, i) => ({ at, size: modulo(at - used[modulo(i - 1, used.length)] - 1, side) }));
    const widest = gaps.filter(({ size }) => size > 0).sort((a, b) => b.size - a.size);
    return widest.slice(0, 3).map(({ at }) => at);
  };
  for (const left of cuts("x", width)) {
    for (const top of cuts("y", height)) {
      yield points.map(({ x, y }) => ({ x: x < left ? x + width : x, y: y < top ? y + height : y }));
    }
  }
}

function cellAt(x: number, y: number, { width, height }: Grid, { edges }: Physics): number {
  if (edges === "wrap") return modulo(y, height) * width + modulo(x, width);
  return x >= 0 && x < width && y >= 0 && y < height ? y * width + x : -1;
}

function modulo(value: number, divisor: number): number {
  return ((value % divisor) + divisor) % divisor;
}
