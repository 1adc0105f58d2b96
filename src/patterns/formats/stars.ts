import type { Notices, Pen, Sketch } from "../sketch.ts";
import { hasWords, linesOf } from "../text.ts";
import { drawRows } from "./row.ts";

/** Such as `#Rule B36/S23`. One word only, so that a comment on a rule of thumb is none. */
export const RULE_LINE = /^[ \t]*[#!][ \t]*Rule[ \t:=]+([^\s:=]\S*)[ \t]*$/im;

/** Our own picture: `*` is alive and every other character is dead, so any text is one. */
export function readStars(text: string, notices: Notices): Sketch {
  let title: string | undefined;

  function* rows(): Generator<string> {
    let hasBegun = false;
    for (const line of linesOf(text)) {
      const isWordy = hasWords(line);
      if (!hasBegun && isWordy && (!line.includes("*") || isComment(line))) {
        if (RULE_LINE.test(line)) continue;
        title ??= line;
        notices.add("Words above the picture were read as its title, not as rows.");
        continue;
      }
      if (isWordy && /\p{L}{3}/u.test(line)) {
        notices.add("A line with words was read as a row, in which only * is alive.");
      }
      hasBegun ||= line.includes("*") || line.includes("@");
      yield line;
    }
  }

  const sheet = drawRows("*", rows(), () => {}, notices);
  return {
    format: "stars",
    ruleText: RULE_LINE.exec(text)?.[1],
    name: title && nameIn(title),
    sheet,
    draw: (pen: Pen): void => void drawRows("*", rows(), pen, notices),
  };
}

/** A comment's stars are no cells. It takes words, because `#` and `!` may also be dead cells. */
export function isComment(line: string): boolean {
  return /^\s*(#|!|\/\/)/.test(line) && /\p{L}{3}/u.test(line) && hasWords(line);
}

/** A title without its comment mark and label. */
export function nameIn(title: string): string {
  return title.replace(/^\s*(#[NCD]\s|[#!/]*)/, "").replace(/^\s*Name:/i, "");
}
