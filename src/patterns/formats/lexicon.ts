import type { Notices, ParsedPattern, Pen } from "../parsed.ts";
import { drawRows, RINGS, STARS } from "../row.ts";
import { findLine, isFilled, linesOf } from "../text.ts";

const HEADING = /^[ \t]*:([^:*\n]+):/m;
const ROW = /^[.…*O]+$/;

/** The Life Lexicon: an indented picture, alone or within an entry that starts with `:name:`. */
export function readLexicon(text: string, notices: Notices): ParsedPattern | undefined {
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

  if (!findLine(rows(), isFilled)) return undefined;
  const ink = findLine(rows(), (row) => row.includes("*")) ? STARS : RINGS;
  return {
    format: "lexicon",
    name: isEntry ? heading[1] : undefined,
    draw: (pen: Pen): void => void drawRows(ink, rows(), pen, notices),
  };
}

/** An evenly indented rectangle. It needs dots or tabs, or the indent could be the dead cells of a star picture. */
function isIndentedPicture(text: string): boolean {
  const picture = text.trim();
  const firstIndent = text.slice(text.lastIndexOf("\n", text.search(/\S/)) + 1, text.search(/\S/));
  let indent: string | undefined;
  let width: number | undefined;
  let indentedRows = 0;
  for (const line of linesOf(picture)) {
    const row = line.trim();
    if (!ROW.test(row)) return false;
    if (width !== undefined) {
      const ownIndent = line.slice(0, line.search(/\S/));
      indent ??= ownIndent;
      indentedRows++;
      if (ownIndent !== indent || row.length !== width) return false;
    }
    width = row.length;
  }
  indent ??= firstIndent;
  if (indent === "") return false;
  if (firstIndent === indent) return picture.includes(".") || indent.includes("\t");
  // Copying often starts at the first cell, and so loses the first row's indent. A space or two are only dead cells.
  const isIndent = indent.includes("\t") || indent.length * indentedRows > 2;
  return firstIndent === "" && picture.includes(".") && isIndent;
}
