import type { Size } from "./grid.ts";

export const SYMMETRIES = ["mirror", "half-turn", "four-fold", "eight-fold", "pinwheel"] as const;
export type Symmetry = (typeof SYMMETRIES)[number];

/** With fewer independent cells there are so few soups that the same long-lived ones keep coming back. */
const FEWEST_FREE_CELLS = 32;
const COPIES: Record<Symmetry, number> = {
  mirror: 2,
  "half-turn": 2,
  "four-fold": 4,
  "eight-fold": 8,
  pinwheel: 4,
};

/** Only a square is the same after a quarter turn. */
export function fitsSize(symmetry: Symmetry, { width, height }: Size): boolean {
  return width === height || (symmetry !== "pinwheel" && symmetry !== "eight-fold");
}

/** The symmetries that a wall plays by itself. Pinwheels are left out, since they often look like swastikas. */
export function symmetriesFor(size: Size): Symmetry[] {
  const isVaried = (symmetry: Symmetry): boolean =>
    (size.width * size.height) / COPIES[symmetry] >= FEWEST_FREE_CELLS;
  return SYMMETRIES.filter(
    (symmetry) => symmetry !== "pinwheel" && fitsSize(symmetry, size) && isVaried(symmetry),
  );
}

/** The first cell, in reading order, of those that a symmetry makes equal to `cell`. */
export function firstTwinOf(cell: number, symmetry: Symmetry, { width, height }: Size): number {
  const x = cell % width;
  const y = (cell - x) / width;
  const mirrorX = width - 1 - x;
  const mirrorY = height - 1 - y;
  const opposite = mirrorY * width + mirrorX;
  switch (symmetry) {
    case "mirror":
      return y * width + Math.min(x, mirrorX);
    case "half-turn":
      return Math.min(cell, opposite);
    case "four-fold":
      return Math.min(y, mirrorY) * width + Math.min(x, mirrorX);
    case "eight-fold": {
      const [across, down] = [Math.min(x, mirrorX), Math.min(y, mirrorY)];
      return Math.min(across, down) * width + Math.max(across, down);
    }
    case "pinwheel":
      return Math.min(cell, opposite, x * width + mirrorY, mirrorX * width + y);
  }
}
