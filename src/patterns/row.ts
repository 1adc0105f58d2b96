import { ALIVE, EXPANDING, type Size } from "../life/grid.ts";
import type { Notices, Pen } from "./parsed.ts";

/** The symbols that stand for a live cell. */
export type Ink = readonly string[];
export const STARS: Ink = ["*"];
export const RINGS: Ink = ["O", "o"];

/** A symbol for each cell. A plain string will do, and has a cell for each code point. */
export type Row = Iterable<string>;

/** Dead characters that may not be what was typed. Phones join `...` and `--` into one character. */
const DOUBTFUL = new Map<string, { cells: number; notice: string }>([
  ["…", { cells: 3, notice: "Each … was read as three dead cells." }],
  ["—", { cells: 2, notice: "Each — was read as two dead cells." }],
  ["\t", { cells: 1, notice: "Each tab was read as one dead cell. Use spaces or dots if that looks wrong." }],
  [
    "\ufffd",
    {
      cells: 1,
      notice: "Each unreadable character was read as one dead cell. Save as UTF-8 if that looks wrong.",
    },
  ],
]);

/** Draws one row of a picture, and returns its width. */
export function drawRow(ink: Ink, row: Row, left: number, y: number, pen: Pen, notices: Notices): number {
  let x = left;
  for (const character of row) {
    if (ink.includes(character)) pen(x++, y, 1, ALIVE);
    else if (character === "." || character === " ") x++;
    else if (character === "@") pen(x++, y, 1, EXPANDING);
    else {
      const doubt = DOUBTFUL.get(character);
      if (doubt) notices.add(doubt.notice);
      x += doubt?.cells ?? 1;
    }
  }
  return x - left;
}

/** Draws rows downward from (0, 0). */
export function drawRows(ink: Ink, rows: Iterable<Row>, pen: Pen, notices: Notices): Size {
  let [width, height] = [0, 0];
  for (const row of rows) width = Math.max(width, drawRow(ink, row, 0, height++, pen, notices));
  return { width, height };
}
