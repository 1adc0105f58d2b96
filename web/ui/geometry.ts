import type { Size } from "../../src/life/grid.ts";
import type { Point } from "../../src/life/points.ts";

export { type Box, cutOut } from "../../src/life/grid.ts";
export type { Point };

export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(max, value));
}

export function contains({ width, height }: Size, { x, y }: Point): boolean {
  return x >= 0 && y >= 0 && x < width && y < height;
}
