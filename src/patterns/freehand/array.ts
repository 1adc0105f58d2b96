// Rows or cells in brackets, as JSON, Python and C write them, perhaps within a little code.

import { replaceEach } from "../../base/replace-each.ts";
import type { Notices } from "../parsed.ts";
import { endOfLine, hasWords, type Lines, linesOf } from "../text.ts";
import { damaged } from "./refusals.ts";
import { isWordy } from "./remarks.ts";

/** Brackets that hold no others. */
const GROUP = /[[{(]([^[\]{}()]*)[\]})]/g;
const STRING = /"([^"\n]*)"|'([^'\n]*)'/g;
const PUNCTUATION = /^[\s[\]{}(),;]*$/;
/** Such as the `"alive": true` of `{"x": 1, "y": 0, "alive": true}`, with the comma after it. */
const CELL_STATE = /["']?\b(?:(?:is_?)?a?live|state|value)["']? ?: ?["']?(\w+)["']? ?(?:,|$)/i;
/** With more lines of numbers than this above the brackets, those lines are the pattern. */
const MAX_NUMBER_LINES = 2;

export interface FoundArray {
  /** What each pair of brackets holds, as a picture's lines. */
  readonly rows: Lines;
  /** The same rows as the lines of a list of cells, under any heading. Cells marked as dead are left out. */
  readonly asList: Lines;
  /** The brackets hold JSON keys, so they are not rows of cells. */
  readonly hasKeys: boolean;
  readonly name: string | undefined;
}

/** Groups that follow one another with only commas and comments between them. */
interface Run {
  readonly start: number;
  end: number;
  groups: number;
}

export function findArray(text: string, notices: Notices): FoundArray | undefined {
  const run = longestRun(text);
  if (!run) return undefined;
  const before = text.slice(0, run.start);
  const inside = text.slice(run.start, run.end);
  const after = text.slice(run.end);
  const above = before.slice(0, before.lastIndexOf("\n") + 1);
  if (!isCode(above, MAX_NUMBER_LINES) || !isCode(after.slice(endOfLine(after, 0)), 0)) return undefined;
  const isAlone = PUNCTUATION.test(before) && PUNCTUATION.test(after);
  const rows = run.groups > 1 ? (): Iterable<string> => groupsOf(inside) : rowsOfOne(inside, isAlone);
  if (!rows) return undefined;

  if (!isAlone) notices.add("Text around the brackets was ignored.");
  function* asList(): Generator<string> {
    for (const line of linesOf(above)) if (!line.includes('":')) yield line;
    for (const row of rows?.() ?? []) {
      const state = CELL_STATE.exec(row)?.[1] ?? "alive";
      if (/^(true|a?live|1)$/i.test(state)) yield `(${row.replace(CELL_STATE, "")})`;
      else if (!/^(false|dead|0)$/i.test(state)) throw damaged(row);
    }
  }
  const name = /"(?:name|title)"\s*:\s*"([^"\n]*)"/i.exec(before + after)?.[1];
  return { rows, asList, hasKeys: /\w" ?:/.test(inside), name };
}

function longestRun(text: string): Run | undefined {
  let [longest, run]: (Run | undefined)[] = [];
  for (const { 0: group, 1: content, index } of text.matchAll(GROUP)) {
    // An index such as [3], or a cell drawn as [ ], lists nothing.
    if (!/[,"']|\S\s+\S/.test(content)) continue;
    if (!run || !isGap(text.slice(run.end, index))) run = { start: index, end: index, groups: 0 };
    run.end = index + group.length;
    run.groups++;
    if (!longest || run.end - run.start > longest.end - longest.start) longest = run;
  }
  return longest;
}

function isGap(text: string): boolean {
  for (const line of linesOf(text)) if (!/^[\s,;]*(\/\/.*|#.*|\/\*.*\*\/\s*)?$/.test(line)) return false;
  return true;
}

/** Whether text around brackets looks like code. If a line could be a picture's row, the brackets are only a title. */
function isCode(text: string, numberLines: number): boolean {
  let spare = numberLines;
  for (const line of linesOf(text)) {
    if (line === "" || PUNCTUATION.test(line) || /^\s*(\/\*|\*\/|\w+\s*=|"\w+"\s*:)/.test(line)) continue;
    if (!isWordy(line) && !(/^[\d\s,x]+$/.test(line) && spare-- > 0)) return false;
  }
  return true;
}

function* groupsOf(text: string): Generator<string> {
  for (const [, content] of text.matchAll(GROUP)) {
    const row = (content.includes("\n") ? replaceEach(content, /\s+/g, () => " ") : content).trim();
    yield row.endsWith(",") ? row.slice(0, -1) : row;
  }
}

/** The rows inside a single pair of brackets: one for each string, or else one for each line. */
function rowsOfOne(group: string, isAlone: boolean): Lines | undefined {
  const content = group.slice(1, -1).trim();
  if (/^["']/.test(content) && /^[\s,]*$/.test(replaceEach(content, STRING, () => ""))) {
    if (/^(["']).?\1\s*,/u.test(content)) return (): Iterable<string> => [content];
    return function* (): Generator<string> {
      for (const [, double, single] of content.matchAll(STRING)) yield double ?? single;
    };
  }
  if (hasWords(content) || !(isAlone || (content.includes("\n") && group[0] !== "("))) return undefined;
  return function* (): Generator<string> {
    for (const line of linesOf(content)) yield line.trim().replace(/,$/, "");
  };
}
