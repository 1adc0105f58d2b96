import type { Size } from "../../src/life/grid.ts";
import { type Box, clamp, type Point } from "../ui/geometry.ts";

/** How a pattern is to lie on the wall. The wall flips it first, then rotates it. */
export interface Placement {
  /** Left out, the wall chooses. */
  readonly at?: Point | undefined;
  readonly rotate: number;
  readonly flip: boolean;
  readonly crop: boolean;
}

export const AS_WRITTEN: Placement = { rotate: 0, flip: false, crop: false };

export function queryOf({ at, rotate, flip, crop }: Placement): URLSearchParams {
  const query = new URLSearchParams();
  if (at) query.set("at", `${at.x},${at.y}`);
  if (rotate) query.set("rotate", String(rotate));
  if (flip) query.set("flip", "1");
  if (crop) query.set("fit", "crop");
  return query;
}

export function fitsIn(pattern: Size, wall: Size): boolean {
  return pattern.width <= wall.width && pattern.height <= wall.height;
}

/** The nearest place where a small pattern is all on the wall, and a large one covers it. */
export function keptOn(wall: Size, { x, y, width, height }: Box): Point {
  const within = (at: number, room: number): number => clamp(at, Math.min(0, room), Math.max(0, room));
  return { x: within(x, wall.width - width), y: within(y, wall.height - height) };
}

/** A quarter turn about the pattern's middle, or a half turn if it does not fit on its side. */
export function rotated(placement: Placement, box: Box, wall: Size): Placement {
  const shift = Math.trunc((box.width - box.height) / 2);
  const onItsSide = { x: box.x + shift, y: box.y - shift, width: box.height, height: box.width };
  const [degrees, landed] = placement.crop || fitsIn(onItsSide, wall) ? [90, onItsSide] : [180, box];
  return { ...placement, rotate: (placement.rotate + degrees) % 360, at: keptOn(wall, landed) };
}

/** Swaps left and right as they are seen, which reverses any turn already made. */
export function flipped(placement: Placement, { x, y }: Point): Placement {
  return { ...placement, flip: !placement.flip, rotate: (360 - placement.rotate) % 360, at: { x, y } };
}
