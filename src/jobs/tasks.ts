// The slow work that requests ask for. Inputs and results are plain data, since they cross to the worker.

import { stage } from "../library/staging.ts";
import { isShip } from "../life/census.ts";
import { type Fate, fateOf } from "../life/fate.ts";
import { type Grid, type Size, toRows } from "../life/grid.ts";
import type { Rule } from "../life/rule.ts";
import type { Edges, Physics } from "../life/world.ts";
import { labelFrom } from "../patterns/names.ts";
import type { Format, Pattern } from "../patterns/pattern.ts";
import { type Placed, type Placing, placePattern } from "../patterns/place.ts";
import { readPattern } from "../patterns/read.ts";
import { thumbnailOf } from "../patterns/thumbnail.ts";
import { wordsToCells } from "../patterns/words.ts";
import { objects, sightings } from "./census.ts";

/** Enough to follow most patterns on a small wall to their end, and little enough to answer at once. */
const FORECAST_WORK = 600_000;

export interface Upload {
  readonly bytes: Uint8Array;
  /** The bytes are text to write on the wall, and not a pattern file. */
  readonly isWords?: boolean | undefined;
  /** Where the reader has to choose which of two symbols is alive, it takes the other one. */
  readonly invert?: boolean | undefined;
  readonly placing: Placing;
  /** In place of the wall's. */
  readonly edges?: Edges | undefined;
}

interface PlaceRequest extends Upload {
  readonly wall: Size & Physics;
  /** It will join the running world, whose physics `wall` has. */
  readonly adds?: boolean | undefined;
}

export type PlacedUpload = Placed & {
  readonly format: Format | "words";
  /** Words that are too wide to stand, and scroll in first. */
  readonly banner: Grid | undefined;
  readonly name: string | undefined;
  readonly rule: Rule | undefined;
  readonly canInvert: boolean;
};

export interface Forecast {
  readonly edges: Edges;
  /** As they were applied, so that asking for them gives the same picture. */
  readonly rotate: NonNullable<Placing["rotate"]>;
  readonly flip: boolean;
  readonly invert: boolean;
  readonly fate: Fate;
  readonly isShip: boolean;
}

export interface Summary extends Size {
  readonly thumbnail: string[];
}

function place({
  bytes,
  isWords,
  invert,
  wall,
  edges = wall.edges,
  placing,
  adds,
}: PlaceRequest): PlacedUpload {
  const pattern: Reading = isWords
    ? readWords(bytes, wall)
    : readPattern(bytes, { wall: wall.rule, world: { ...wall, edges } }, invert);
  const placed = placePattern(pattern, wall, placing);
  const { format, name, rule, banner, canInvert = false } = pattern;
  const notices = [...pattern.notices, ...placed.notices];
  if (!adds) {
    // The scrolling ends with the words where they were laid out, so it is dropped if they have been moved.
    const isMoved = Boolean(placing.at ?? (placing.rotate || placing.flip));
    if (banner) {
      const effect = isMoved ? "once moved or turned, only their end is shown" : "they scroll past first";
      notices.push(`The words are too wide to stand, so ${effect}.`);
    }
    return { ...placed, format, name, rule, canInvert, notices, banner: isMoved ? undefined : banner };
  }
  if (rule && rule.name !== wall.rule.name)
    notices.push(`Added cells follow the running rule, ${wall.rule.name}, and not ${rule.name}.`);
  if (banner)
    notices.push("The words are too wide to stand, so only their end is added. Play shows them all.");
  return { ...placed, format, name, rule: wall.rule, canInvert, notices, banner: undefined };
}

function preview(request: PlaceRequest & { onto: Grid | undefined }): PlacedUpload & Forecast {
  const placed = place(request);
  const { onto, wall, edges = wall.edges } = request;
  const { cells } = placed.grid;
  const rule = placed.rule ?? wall.rule;
  const grid = onto ? { ...onto, cells: onto.cells.map((state, cell) => state || cells[cell]) } : placed.grid;
  const { rotate = 0, flip = false } = request.placing;
  return {
    ...placed,
    grid,
    edges,
    rotate: (placed.wasRotatedToFit ? (rotate + 90) % 360 : rotate) as Forecast["rotate"],
    flip,
    invert: placed.canInvert && Boolean(request.invert),
    fate: fateOf(grid, { edges, rule }, FORECAST_WORK),
    isShip: isShip(placed.grid, rule),
  };
}

type Reading = Omit<Pattern, "format"> &
  Pick<PlacedUpload, "format"> & { readonly banner?: Grid | undefined };

function readWords(bytes: Uint8Array, wall: Size): Reading {
  const text = new TextDecoder().decode(bytes);
  const { grid: whole, banner, notices } = wordsToCells(text, wall);
  const { grid, sheet } = readPattern(new TextEncoder().encode(toRows(whole).join("\n")));
  return { format: "words", name: labelFrom(text), grid, sheet, banner, notices };
}

function summarize({ bytes, invert, rule }: Pick<Upload, "bytes" | "invert"> & { rule: Rule }): Summary {
  const pattern = readPattern(bytes, { wall: rule }, invert);
  // Placing it on a wall of its own size refuses an empty pattern, in the same words as sending it would.
  const { grid } = placePattern(pattern, pattern.grid, { at: "top-left" });
  return { width: grid.width, height: grid.height, thumbnail: thumbnailOf(grid) };
}

export const TASKS = { place, preview, summarize, stage, sightings, objects };
export type Tasks = typeof TASKS;
