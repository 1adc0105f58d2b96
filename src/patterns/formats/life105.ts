import { Refusal } from "../../base/errors.ts";
import { excerpt } from "../../base/excerpt.ts";
import type { Notices, ParsedPattern, Pen } from "../parsed.ts";
import { drawRow, RINGS, STARS } from "../row.ts";
import { hasWords, linesOf } from "../text.ts";

const SIGNATURE = /^[ \t]*#[ \t]*Life[ \t]*1\.05|^[ \t]*#P([ \t]+[-+]?\d+[ \t]+[-+]?\d+)?[ \t]*$/im;
const BLOCK = /^#P(?:\s+([-+]?\d{1,15})[\s,]+([-+]?\d{1,15}))?$/i;

/** Life 1.05: pictures, each under a line `#P x y` that gives its top left. */
export function readLife105(text: string, notices: Notices): ParsedPattern | undefined {
  if (!SIGNATURE.test(text)) return undefined;
  return {
    format: "life105",
    ...lifeComments(text),
    draw: (pen: Pen): void => drawBlocks(text, pen, notices),
  };
}

/** The `#` lines that Life 1.05 and 1.06 share. A bare `#N` means the normal rule. */
export function lifeComments(text: string): Pick<ParsedPattern, "name" | "ruleText"> {
  const normal = /^[ \t]*#N[ \t]*$/m.test(text) ? "B3/S23" : undefined;
  return {
    name: /^[ \t]*#(?:D[ \t]+Name:|N[ \t])(.*)/m.exec(text)?.[1],
    ruleText: /^[ \t]*#R(?:ule)?[ \t](.*)/im.exec(text)?.[1] ?? normal,
  };
}

function drawBlocks(text: string, pen: Pen, notices: Notices): void {
  let [x, y, indent] = [0, 0, 0];
  for (const line of linesOf(text)) {
    const content = line.trim();
    if (content === "") continue;
    if (content[0] === "#") {
      // Where the whole file is indented, its rows are too.
      indent = line.indexOf("#");
      if (/^#P(\s|$)/i.test(content)) [x, y] = cornerOf(content);
    } else if (hasWords(content)) {
      notices.add("Lines of words among the rows were ignored.");
    } else {
      const row = line.slice(Math.min(indent, line.search(/\S/)));
      drawRow(row.includes("*") ? STARS : RINGS, row, x, y++, pen, notices);
    }
  }
}

function cornerOf(line: string): [number, number] {
  const block = BLOCK.exec(line.replace(/[−–]/, "-").replace(/[−–]/, "-"));
  if (block) return [Number(block[1] ?? 0), Number(block[2] ?? 0)];
  throw new Refusal(
    "bad-pattern",
    `This Life 1.05 file has the line "${excerpt(line, 30)}". #P takes two whole numbers, such as "#P 3 -1".`,
  );
}
