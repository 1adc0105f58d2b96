import { ALIVE, DEAD, emptyGrid, type Grid, toRows } from "../life/grid.ts";

const MAX_THUMBNAIL_SIDE = 64;

/** Rows of `*` and `.`. A shrunk cell is alive if any that it covers is, so that thin lines stay visible. */
export function thumbnailOf({ width, height, cells }: Grid): string[] {
  const scale = Math.max(1, Math.ceil(Math.max(width, height) / MAX_THUMBNAIL_SIDE));
  const small = emptyGrid({ width: Math.ceil(width / scale), height: Math.ceil(height / scale) });
  for (let y = 0; y < height; y++) {
    const rowStart = Math.floor(y / scale) * small.width;
    for (let x = 0; x < width; x++) {
      if (cells[y * width + x] !== DEAD) small.cells[rowStart + Math.floor(x / scale)] = ALIVE;
    }
  }
  return toRows(small);
}
