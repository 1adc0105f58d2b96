// How a grid is kept in a state file.
import { constants, deflateSync, inflateSync } from "node:zlib";
import * as z from "zod/mini";
import { EXPANDING, type Grid, MAX_SIDE } from "../life/grid.ts";

const side = z.int().check(z.gte(1), z.lte(MAX_SIDE));
export const packedGridSchema = z.object({
  width: side,
  height: side,
  /** base64 of zlib of one byte a cell. zlib's checksum catches a flipped bit. */
  cells: z.string(),
});
type PackedGrid = z.output<typeof packedGridSchema>;

/** A start's cells never change, so they are packed once. */
const packedCells = new WeakMap<Uint8Array, string>();

export function packGrid({ width, height, cells }: Grid): PackedGrid {
  // The fastest level, since this runs between two frames.
  const text = packedCells.get(cells) ?? deflateSync(cells, { level: 1 }).toString("base64");
  packedCells.set(cells, text);
  return { width, height, cells: text };
}

/** Throws if the cells are damaged. */
export function unpackGrid({ width, height, cells: text }: PackedGrid): Grid {
  // By default each call would take 16 KiB, and a collection unpacks a thousand small grids in a row.
  const options = { maxOutputLength: width * height, chunkSize: width * height + constants.Z_MIN_CHUNK };
  const cells = new Uint8Array(inflateSync(Buffer.from(text, "base64"), options));
  if (cells.length !== width * height || cells.some((state) => state > EXPANDING)) {
    throw new Error("The saved cells are not a world of the saved size.");
  }
  return { width, height, cells };
}
