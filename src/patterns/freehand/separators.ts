// Pictures whose cells are separated by spaces, commas or the like, as programs and spreadsheets write them.

import type { Notices } from "../parsed.ts";
import type { Row } from "../row.ts";
import { filter, findLine, isBlank, type Lines } from "../text.ts";

const NAMES = { ",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars" };
/** A horizontal border of a table drawn in text, such as `+---+`. */
const TABLE_RULE = /^(?:\+-[-+]*\+|\|\s?:?---[-|: ]*)$/;

/** Each row's cells, without any separators between them. */
export function cellsOf(lines: Lines, hasStars: boolean, notices: Notices): () => Iterable<Row> {
  const hasBars = findLine(lines(), (line) => line.includes("|"));
  const rows: Lines = hasBars
    ? (): Iterable<string> => filter(lines(), (line) => !TABLE_RULE.test(line.trim()))
    : lines;
  for (const [separator, name] of Object.entries(NAMES)) {
    const split = splitAtMarks(rows, separator, hasStars);
    if (!split) continue;
    notices.add(`The ${name} were read as parting the cells, not as dead cells.`);
    return mapped(rows, split, notices);
  }
  const split = findLine(lines(), (line) => line.includes(" ")) && splitAtSpaces(lines, hasStars);
  if (!split) return hasStars ? lines : rows;
  notices.add("The spaces were read as parting the cells, not as dead cells.");
  return mapped(lines, split, notices);
}

interface Split {
  cellsIn(line: string): Row;
  /** All rows have the same number of cells, so an empty line is not a dead row, which would have separators. */
  readonly isFull: boolean;
}

function mapped(lines: Lines, { cellsIn, isFull }: Split, notices: Notices): () => Iterable<Row> {
  return function* (): Generator<Row> {
    let [hasBegun, hasSkipped] = [false, false];
    for (const line of lines()) {
      if (!isBlank(line)) {
        if (hasSkipped) notices.add("Empty lines between the rows were ignored.");
        hasBegun = true;
        yield cellsIn(line);
      } else if (isFull && hasBegun && !line.includes("\t")) hasSkipped = true;
      else yield "";
    }
  };
}

/** A mark is a separator if every field between two marks holds at most one symbol. */
function splitAtMarks(lines: Lines, mark: string, hasStars: boolean): Split | undefined {
  const [lengths, fieldCounts] = [new Set<number>(), new Set<number>()];

  let [rowCount, separatesTwoCells, hasPaddedBlank, isFramed] = [0, false, false, mark === "|"];
  for (const line of lines()) {
    if (isBlank(line)) continue;
    let [fields, filled] = [0, 0];
    for (const field of fieldsOf(line, mark)) {
      if (field.length > 1 && !/^.$/u.test(field)) return undefined;
      fields++;
      if (field !== " ") filled++;
    }
    // Spaces beside a tab are dead cells of a picture that a tab indents or ends.
    if (mark === "\t" && /\S | \S/.test(line.trimEnd())) return undefined;
    rowCount++;
    lengths.add(line.length);
    fieldCounts.add(fields);
    separatesTwoCells ||= filled > 1;
    hasPaddedBlank ||= ",;".includes(mark) && line.includes(`${mark} ${mark}`);
    isFramed &&= line.trim().startsWith(mark) && line.trim().endsWith(mark);
  }
  const isDeadCell =
    (lengths.size === 1 && fieldCounts.size > 1) || (mark === "\t" && rowCount === 1 && hasStars);
  if (isDeadCell || !(separatesTwoCells || hasPaddedBlank)) return undefined;
  const cellsIn = (line: string): Row => fieldsOf(isFramed ? line.trim().slice(1, -1) : line, mark);
  return { cellsIn, isFull: fieldCounts.size === 1 };
}

/** The fields without their padding and quotes. An empty field becomes a space. */
function* fieldsOf(line: string, mark: string): Generator<string> {
  for (let start = 0, end = 0; start <= line.length; start = end + 1) {
    end = line.indexOf(mark, start);
    if (end < 0) end = line.length;
    const field = line.slice(start, end).trim();
    const isQuoted = field.length > 1 && field[0] === field.at(-1) && `"'`.includes(field[0]);
    yield (isQuoted ? field.slice(1, -1) : field) || " ";
  }
}

/** Spaces are separators if no two symbols touch, unless the spaces are the dead cells. */
function splitAtSpaces(lines: Lines, hasStars: boolean): Split | undefined {
  const symbols = new Set<string>();
  const [gaps, indents, cellCounts] = [new Set<number>(), new Set<number>(), new Set<number>()];
  let total = 0;
  for (const line of lines()) {
    if (isBlank(line)) continue;
    if (/\S\S/u.test(line)) return undefined;
    let [column, last, cells, first] = [0, -1, 0, ""];
    for (const symbol of line) {
      if (symbol !== " " && symbol !== "\t") {
        if (cells++ === 0) {
          indents.add(column);
          first = symbol;
        } else {
          gaps.add(column - last);
          if (symbols.size < 9) symbols.add(first).add(symbol);
        }
        last = column;
      }
      column++;
    }
    cellCounts.add(cells);
    total += cells;
  }
  if (hasStars) symbols.delete("@");
  if (symbols.size > 1) {
    const isRegular = gaps.size === 1 && (indents.size === 1 || cellCounts.size === 1);
    const mayKeepColumns = hasStars || (symbols.has("O") && symbols.has("@"));
    return isRegular || !mayKeepColumns
      ? { cellsIn: withoutSpaces, isFull: cellCounts.size === 1 }
      : undefined;
  }
  // With one symbol, spaces are separators if it is only in every second column. Beside `*` or `O` they never are.
  const [margin] = indents;
  const isSpread = gaps.has(2) && [...gaps].every(isEven) && [...indents].every((at) => isEven(at - margin));
  if (!isSpread || total < 3 || hasStars || /^[Oo@]$/.test([...symbols][0])) return undefined;
  return {
    cellsIn: (line: string): Row => filter(line, (_, column) => isEven(column - margin)),
    isFull: false,
  };
}

function isEven(count: number): boolean {
  return count % 2 === 0;
}

function withoutSpaces(line: string): Row {
  return filter(line, (symbol) => symbol !== " " && symbol !== "\t");
}
