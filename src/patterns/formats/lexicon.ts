import type { Notices, Pen, Sketch } from "../sketch.ts";
import { linesOf } from "../text.ts";
import { drawRows } from "./row.ts";

const HEADING = /^[ \t]*:([^:*\n]+):/m;
const ROW = /^[.…*O]+$/;

/** The Life Lexicon: an indented picture, alone or within an entry that starts with `:name:`. */
export function readLexicon(text: string, notices: Notices): Sketch | undefined {
  const heading = HEADING.exec(text);
  const isEntry = heading !== null && /\w/.test(heading[1]) && !text.slice(0, heading.index).includes("*");
  if (!isEntry && !isIndentedPicture(text)) return undefined;

  function* rows(): Generator<string> {
    let stage: "above" | "within" | "below" = "above";
    for (const line of linesOf(text)) {
      const row = line.trim();
      if (!ROW.test(row)) {
        if (stage === "within") stage = "below";
      } else if (stage === "below") {
        notices.add("The entry has several pictures. Only the first was read.");
        return;
      } else {
        stage = "within";
        yield row;
      }
    }
  }

  let hasRows = false;
  let hasStars = false;
  for (const row of rows()) {
    hasRows = true;
    hasStars ||= row.includes("*");
  }
  if (!hasRows) return undefined;
  return {
    format: "lexicon",
    name: isEntry ? heading[1] : undefined,
    draw: (pen: Pen): void => void drawRows(hasStars ? "*" : "O", rows(), pen, notices),
  };
}

/** An evenly indented rectangle. Dots or tabs tell its indent from a star picture's margin. */
function isIndentedPicture(text: string): boolean {
  const picture = text.trim();
  const firstIndent = text.slice(text.lastIndexOf("\n", text.search(/\S/)) + 1, text.search(/\S/));
  let indent: string | undefined;
  let width: number | undefined;
  for (const line of linesOf(picture)) {
    const row = line.trim();
    if (!ROW.test(row)) return false;
    if (width !== undefined) {
      const ownIndent = line.slice(0, line.search(/\S/));
      indent ??= ownIndent;
      if (ownIndent !== indent || row.length !== width) return false;
    }
    width = row.length;
  }
  indent ??= firstIndent;
  if (indent === "") return false;
  // Copying often starts at the first cell, and so loses the first row's indent.
  if (picture.includes(".")) return firstIndent === indent || firstIndent === "";
  return firstIndent === indent && indent.includes("\t");
}
