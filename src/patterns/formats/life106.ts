import { Refusal } from "../../base/errors.ts";
import { excerpt } from "../../base/excerpt.ts";
import { ALIVE } from "../../life/grid.ts";
import type { Notices, ParsedPattern, Pen } from "../parsed.ts";
import { linesOf } from "../text.ts";
import { lifeComments } from "./life105.ts";

const SIGNATURE = /^[ \t]*#[ \t]*Life[ \t]*1\.06/im;
// Word processors turn a hyphen into a minus sign or an en dash. Fifteen digits are still exact.
const POINT = /^([-+−–]?)(\d{1,15})[\s,;]+([-+−–]?)(\d{1,15})$/;

/** Life 1.06: one `x y` a line. */
export function readLife106(text: string, notices: Notices): ParsedPattern | undefined {
  const start = text.search(SIGNATURE);
  if (start < 0) return undefined;
  if (/\S/.test(text.slice(0, start))) notices.add("Text above the #Life line was ignored.");
  const body = text.slice(start);
  return { format: "life106", ...lifeComments(body), draw: (pen: Pen): void => drawPoints(body, pen) };
}

function drawPoints(body: string, pen: Pen): void {
  for (const spaced of linesOf(body)) {
    const line = spaced.trim();
    if (line === "" || line[0] === "#") continue;
    const point = POINT.exec(line);
    if (!point) {
      throw new Refusal(
        "bad-pattern",
        `This Life 1.06 file has the line "${excerpt(line, 30)}". Each line must be two whole numbers, such as "3 -1".`,
      );
    }
    pen(signed(point[1], point[2]), signed(point[3], point[4]), 1, ALIVE);
  }
}

function signed(sign: string, digits: string): number {
  return sign === "" || sign === "+" ? Number(digits) : -Number(digits);
}
