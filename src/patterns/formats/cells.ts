import type { Notices, Pen, Sketch } from "../sketch.ts";
import { hasWords, linesOf } from "../text.ts";
import { drawRows, type Ink } from "./row.ts";
import { isComment, nameIn, RULE_LINE } from "./stars.ts";

/** `.cells`: a picture under `!` comments, or one drawn with `O` that holds no star. */
export function readCells(text: string, notices: Notices): Sketch | undefined {
  const [firstLine = ""] = linesOf(text.trimStart());
  // A line such as `!*!` or `!!!` is a row of a star picture whose dead cells are `!`.
  const hasHeader = isBang(firstLine) && (isComment(firstLine) || !/\*|^!!+\s*$/.test(firstLine));
  const isRemark = (line: string): boolean => (hasHeader && isBang(line)) || isComment(line);

  if (!hasHeader && !/o/i.test(text)) return undefined;

  let ink: Ink | undefined;
  for (const line of linesOf(text)) {
    if (!/[*Oo]/.test(line) || isRemark(line)) continue;
    if (line.includes("*")) {
      ink = "*";
      break;
    }
    if (!isProse(line)) ink = "O";
  }
  if (!hasHeader && ink !== "O") return undefined;

  function* rows(): Generator<string> {
    for (const line of linesOf(text)) {
      if (isRemark(line)) continue;
      if (line.includes("*") || !isProse(line)) yield line;
      else notices.add("Lines of words around the picture were ignored.");
    }
  }

  const title = isProse(firstLine) && !RULE_LINE.test(firstLine) ? nameIn(firstLine) : undefined;
  return {
    format: "cells",
    ruleText: RULE_LINE.exec(text)?.[1],
    name: /^[ \t]*![ \t]*Name:(.*)/im.exec(text)?.[1] ?? title,
    draw: (pen: Pen): void => void drawRows(ink ?? "O", rows(), pen, notices),
  };
}

function isBang(line: string): boolean {
  return line.trimStart()[0] === "!";
}

/** Words, whose letter o is no cell. A row of noughts and crosses is not words. */
function isProse(line: string): boolean {
  return /[^\s.ox]/i.test(line) && hasWords(line) && /(?![ox])\p{L}/iu.test(line);
}
