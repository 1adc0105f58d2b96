// Why text in no standard format is not played. Each says what was found, and what to change.
import { Refusal } from "../../base/errors.ts";
import { excerpt } from "../../base/excerpt.ts";

export const USE_STARS = "Use * for each live cell and . for each dead one, one row to a line.";

/** It has a code of its own, so that the page can offer to write the text on the wall instead. */
export function prose(line: string): Refusal {
  return new Refusal("prose", `This reads as text (${quoted(line)}), not as a pattern. ${USE_STARS}`);
}

/** @param finding such as 'the line "1 2 3"' */
export function otherNumbers(finding: string): Refusal {
  return new Refusal(
    "wrong-format",
    `This is a table of numbers, not of cells: it has ${finding}. ` +
      'Send rows of 0 and 1, or a line "x,y" and then two whole numbers for each live cell.',
  );
}

/** A row or a pair with something else in one place, such as a spreadsheet's `#DIV/0!`. */
export function damaged(line: string): Refusal {
  return new Refusal(
    "bad-pattern",
    `The line ${quoted(line)} holds something that is not a cell. Correct it, or delete it.`,
  );
}

/** For input that a person would find ambiguous too. */
export function unclear(causeAndFix: string): Refusal {
  return new Refusal("unclear", causeAndFix);
}

export function quoted(text: string): string {
  return `"${excerpt(text, 30)}"`;
}
