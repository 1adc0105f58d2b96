import { emptyGrid, type Grid, type Size } from "../../src/life/grid.ts";

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box extends Point, Size {}

export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(max, value));
}

export function contains({ width, height }: Size, { x, y }: Point): boolean {
  return x >= 0 && y >= 0 && x < width && y < height;
}

/** The cells under `box`, which may overhang the grid. */
export function cutOut(grid: Grid, box: Box): Grid {
  const part = emptyGrid(box);
  const [left, right] = [Math.max(0, box.x), Math.min(grid.width, box.x + box.width)];
  if (left >= right) return part;
  for (let y = Math.max(0, box.y); y < Math.min(grid.height, box.y + box.height); y++) {
    const row = grid.cells.subarray(y * grid.width + left, y * grid.width + right);
    part.cells.set(row, (y - box.y) * box.width + left - box.x);
  }
  return part;
}
