import { Refusal } from "../../base/errors.ts";
import { excerpt } from "../../base/excerpt.ts";
import { ALIVE, DEAD, formatSize, type Size } from "../../life/grid.ts";
import { beyondAnyWall, type Notices, OTHER_STATE, type ParsedPattern, type Pen } from "../parsed.ts";
import { endOfLine, linesOf } from "../text.ts";

const SIZE = /\bx[ \t]*=[ \t]*(\d+)[ \t,]+y[ \t]*=[ \t]*(\d+)/i;
const HEADER_LINE = new RegExp(`^[ \\t]*${SIZE.source}`, "im");
const NOT_RUNS = /[^\s\dboxyzA-FO.$]/;
const MAX_RUN = 1e9;
/** Golly's History and Super rules add states that only mark cells. The odd ones are alive. */
const MARKED_RULE = /history|super/i;
/** `p` adds 24 to the state of the next letter, which leaves it odd or even. */
const PREFIX = -1;

interface Parts {
  readonly comments: string;
  readonly size?: Size;
  readonly ruleText?: string | undefined;
  readonly body: string;
}

/** Marks Lifewall's own download of a whole world, so that the reader keeps its empty margins. */
export function wholeWorldComment(size: Size): string {
  return `#C Lifewall world of ${formatSize(size)} cells.`;
}

/** Run-length encoding under its line `x = n, y = n`. */
export function readRle(text: string, notices: Notices): ParsedPattern | undefined {
  // Pasted into a one-line field, a file's comments, header and runs all share that line.
  const header = HEADER_LINE.exec(text) ?? (text.trim().includes("\n") ? null : SIZE.exec(text));
  if (!header) return undefined;
  const size = { width: Number(header[1]), height: Number(header[2]) };
  const rest = text.slice(header.index + header[0].length);
  return parse({ comments: text.slice(0, header.index), size, ...afterSize(rest) }, notices);
}

/** RLE with no header, such as `bo$2bo$3o!`. */
export function readBareRle(text: string, notices: Notices): ParsedPattern | undefined {
  if (!/[oOA]/.test(text)) return undefined;
  let start = 0;
  for (const line of linesOf(text)) {
    const runs = untilBang(line);
    if (/[bo$A]/i.test(runs) && !NOT_RUNS.test(runs)) break;
    start += line.length + 1;
  }
  const body = text.slice(start);
  const runs = untilBang(body);
  // A picture of O on dots or zeros is made of the same characters, but has no `$`, count or final `!`.
  const hasCounts = /[1-9]\d{0,9}[boOA]/.test(runs) && (runs !== body || /^[\dbo]+$/.test(body.trim()));
  const isRle = /[oOA]/.test(runs) && (runs.includes("$") || hasCounts || /^[bo]+!$/.test(body.trim()));
  if (!isRle || NOT_RUNS.test(runs)) return undefined;
  return parse({ comments: text.slice(0, start), body }, notices);
}

function untilBang(text: string): string {
  const end = text.indexOf("!");
  return end < 0 ? text : text.slice(0, end);
}

/** Splits the header's other `key = value` pairs from the runs, which may share its line. */
function afterSize(rest: string): Pick<Parts, "ruleText" | "body"> {
  const sharesLine = /[$!]/.test(rest.slice(0, endOfLine(rest, 0)));
  // An edge suffix such as `:T20,20` holds a comma. A rule may hold spaces, unless runs follow it.
  const pair = sharesLine
    ? /[ \t,]*(\w+)[ \t]*=[ \t]*([^\s,:]*(?::[^\s,]*(?:,[-+*\d]+)?)?)/y
    : /[ \t,]*(\w+)[ \t]*=[ \t]*([^\n,:]*(?::[^\s,]*(?:, ?[-+*\d]+)?)?)/y;
  let ruleText: string | undefined;
  let end = 0;
  for (let found = pair.exec(rest); found; found = pair.exec(rest)) {
    if (found[1].toLowerCase() === "rule") ruleText = found[2];
    end = pair.lastIndex;
  }
  return { ruleText, body: rest.slice(end).replace(/^[ \t,]+/, "") };
}

function parse({ comments, size, ruleText, body }: Parts, notices: Notices): ParsedPattern {
  const rule = ruleText ?? /^[ \t]*#(?:r|Rule)[ \t](.*)/m.exec(comments)?.[1] ?? upperCaseRule(comments);
  const states = statesFor(rule, body);
  if (/^[ \t]*[^\s#]/m.test(comments)) notices.add("Text above the pattern was ignored.");
  return {
    format: "rle",
    ruleText: rule,
    name: /^[ \t]*#N[ \t](.*)/m.exec(comments)?.[1].split(/\s#[A-Z]/, 1)[0],
    sheet: size && comments.includes(wholeWorldComment(size)) ? size : undefined,
    draw(pen: Pen): void {
      drawRuns(body, states, notices, (x, y, length, state) => {
        if (size && (x + length > size.width || y >= size.height)) {
          notices.add("The pattern is larger than its header says. All of it was read.");
        }
        pen(x, y, length, state);
      });
    },
  };
}

/** `#R` gives a position in most files, and a rule in some. */
function upperCaseRule(comments: string): string | undefined {
  return /^[ \t]*#R[ \t]+([bs]?\d*\/[bs]?\d*)[ \t]*$/im.exec(comments)?.[1];
}

/** What each letter of the runs stands for. */
function statesFor(ruleText: string | undefined, body: string): Map<string, number> {
  const states = new Map<string, number>();
  const assign = (letters: string, state: number): void => {
    for (const letter of letters) states.set(letter, state);
  };
  assign("b.", DEAD);
  assign("oxyzA", ALIVE);
  assign("BCDEFGHIJKLMNOPQRSTUVWX", OTHER_STATE);
  if (MARKED_RULE.test(ruleText ?? "")) {
    assign("ACEGIKMOQSUW", ALIVE);
    assign("BDFHJLNPRTVX", DEAD);
    assign("p", PREFIX);
  } else if (!untilBang(body).includes("A")) {
    // No multi-state pattern lacks state A, so these are b and o that a keyboard has capitalised.
    assign("B", DEAD);
    assign("O", ALIVE);
  }
  return states;
}

function drawRuns(body: string, states: Map<string, number>, notices: Notices, pen: Pen): void {
  let [x, y, count] = [0, 0, 0];
  for (let i = 0; i < body.length; i++) {
    const symbol = body[i];
    if (symbol === "!") return;
    if (symbol <= " " || (symbol === "p" && states.get(symbol) === PREFIX)) continue;
    if (symbol === "#") {
      i = endOfLine(body, i);
    } else if (symbol >= "0" && symbol <= "9") {
      count = 10 * count + Number(symbol);
      if (count > MAX_RUN) throw beyondAnyWall("has a run of over a billion cells");
    } else {
      const length = count || 1;
      count = 0;
      if (symbol === "$") {
        x = 0;
        y += length;
        continue;
      }
      const state = states.get(symbol);
      if (state === undefined) throw strayText(body.slice(i, endOfLine(body, i)));
      if (state !== DEAD) pen(x, y, length, state);
      x += length;
    }
  }
  notices.add("The RLE does not end with !, so it may be cut off.");
}

function strayText(text: string): Refusal {
  return new Refusal(
    "bad-pattern",
    `This RLE cannot be read from "${excerpt(text, 20)}" on. It should hold only numbers, b, o and $, and end with !. Copy it again.`,
  );
}
