// What a person standing before the wall can tell. Nobody can name one cell of 1,200, but anybody can say
// roughly where a light is, or which way it lies from another.
import type { Size } from "../../src/life/grid.ts";
import type { Point } from "../ui/geometry.ts";

/** Answers are the squares of a 3 x 3 grid, numbered in reading order. A set of them is a bit mask. */
export const SPOTS = [0, 1, 2, 3, 4, 5, 6, 7, 8];
export const MIDDLE = 4;
export const ANY_SPOT = 0b111_111_111;

/** How far the eye may misplace a light, as a share of the wall's side. */
const MISJUDGED_SHARE = 0.1;
/** A slope gentler than this may be taken for a straight line. */
const GENTLE_SLOPE = 0.6;

export function includes(spots: number, spot: number): boolean {
  return (spots & (1 << spot)) !== 0;
}

/** The ninths of the wall in which a light might be said to be. */
export function spotsOnWall({ x, y }: Point, { width, height }: Size): number {
  let spots = 0;
  for (const row of thirdsNear(y, height)) {
    for (const column of thirdsNear(x, width)) spots |= 1 << (row * 3 + column);
  }
  return spots;
}

/** The directions in which `light` might be said to lie, with `origin` in the middle square. */
export function spotsAround(origin: Point, light: Point): number {
  const [across, down] = [light.x - origin.x, light.y - origin.y];
  const toward = (x: number, y: number): number => 1 << (MIDDLE + Math.sign(x) + 3 * Math.sign(y));
  let spots = toward(across, down);
  if (Math.abs(down) < Math.abs(across) * GENTLE_SLOPE) spots |= toward(across, 0);
  if (Math.abs(across) < Math.abs(down) * GENTLE_SLOPE) spots |= toward(0, down);
  return spots;
}

function thirdsNear(at: number, side: number): number[] {
  const share = (at + 0.5) / side;
  const third = (place: number): number => Math.max(0, Math.min(2, Math.floor(place * 3)));
  return [third(share - MISJUDGED_SHARE), third(share + MISJUDGED_SHARE)];
}
