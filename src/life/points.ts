// Shapes as lists of points, for work that is not tied to one grid.
import { ALIVE, emptyGrid, fromRows, type Grid, liveCellsOf, type Size } from "./grid.ts";

export interface Point {
  readonly x: number;
  readonly y: number;
}

export function pointOf(cell: number, { width }: Size): Point {
  return { x: cell % width, y: Math.floor(cell / width) };
}

export function livePointsOf(grid: Grid): Point[] {
  return Array.from(liveCellsOf(grid), (cell) => pointOf(cell, grid));
}

/** Reads rows of `*` and `.` with a slash between them. */
export function shapeOf(rows: string): Point[] {
  return livePointsOf(fromRows(rows.split("/")));
}

/** The top left corner of the points' bounding box. */
export function cornerOf(points: readonly Point[]): Point {
  return { x: Math.min(...points.map(({ x }) => x)), y: Math.min(...points.map(({ y }) => y)) };
}

/** The smallest grid that holds the points with `margin` dead cells on every side. */
export function gridOf(points: readonly Point[], margin = 0): Grid {
  const corner = cornerOf(points);
  const side = (axis: "x" | "y"): number =>
    Math.max(...points.map((point) => point[axis])) - corner[axis] + 1 + 2 * margin;
  const grid = emptyGrid({ width: side("x"), height: side("y") });
  for (const { x, y } of points)
    grid.cells[(y - corner.y + margin) * grid.width + x - corner.x + margin] = ALIVE;
  return grid;
}
