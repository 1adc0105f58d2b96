// Telling a picture's rows from what people write around them: titles, sizes and comments.
import { RULE_LINE } from "../file-rule.ts";
import type { Notices } from "../parsed.ts";
import { findLine, hasWords, isBlank, isFilled, type Lines } from "../text.ts";
import { asideTest } from "./asides.ts";
import { damaged } from "./refusals.ts";

/** Such as `# 5x5`, `n = 20` or `P1`, which have too few letters to be words. */
const NOTED_NUMBER = /^\s*(?:(?:#|\/\/)\p{L}?\s.*?(?:[2-9]|1\d)|\p{L}\s*[:=]\s*\d|[^\P{L}oxOX][1-9]\d?\s*$)/u;
/** A line such as `=====`, which may be a row or may underline a title. */
const RULER = /^(?:#+|=+|-+|_+|~+|\/+)$/;
/** The heading of one of several pictures. */
export const GENERATION = /^\W*(gen|step|iteration|frame|tick|round)\p{L}*[^\p{L}\w]*\d/iu;

/** A text, split into a picture's rows and the remarks around them. */
export interface Page {
  /** Without the remarks. Empty lines under a title are still among them. */
  readonly rows: Lines;
  readonly hasStars: boolean;
  /** Starts with a `!` comment, as `.cells` files do. */
  readonly hasBangHeader: boolean;
  readonly name: string | undefined;
  /** The numbers on lines of their own above the picture, which may give its size. */
  readonly numbers: readonly number[];
  /** Has a title or a size, which an empty line may follow without being a row. */
  readonly hasHeading: boolean;
  readonly hasTrailer: boolean;
  /** The first line of words, wherever it is. */
  readonly words: string | undefined;
  /** Lines of words between the rows that are not marked as comments. */
  readonly wordLinesWithin: number;
}

export function pageOf(lines: Lines, notices: Notices): Page {
  const hasBangHeader = startsWithBang(lines);
  const isMarked = (line: string): boolean => (hasBangHeader && /^\s*!/.test(line)) || isComment(line);
  const hasStars = Boolean(
    findLine(lines(), (line) => line.includes("*") && !isMarked(line) && !isSentence(line)),
  );
  const cellLetters = hasStars ? "" : letterPairOf(lines);
  const isWords = (line: string): boolean =>
    isMarked(line) || (line.includes("*") ? isSentence(line) : isWordy(line, cellLetters));
  const isAside = asideTest(lines, isWords);

  let [start, index, wordLinesWithin, pendingWordLines] = [0, -1, 0, 0];
  let [hasBegun, hasHeading, followsComment, isOver] = [false, false, false, false];
  let [firstRow, end]: (number | undefined)[] = [];
  let [name, title, words]: (string | undefined)[] = [];
  const numbers: number[] = [];
  for (const line of lines()) {
    index++;
    if (isBlank(line)) continue;
    const isText = isWords(line);
    const isRemark = isText || isAside(line, followsComment);
    followsComment = isRemark && /^\s*[#/]/.test(line);
    if (isText && !hasStars && isDamagedRow(line)) throw damaged(line);
    if (isText) words ??= line;
    if (hasBangHeader) name ??= /^\s*!\s*Name:(.*)/i.exec(line)?.[1];

    if (!isRemark) {
      firstRow ??= index;
      if (hasStars && !/[*@]/.test(line)) continue;
      if (isOver) {
        notices.add("The file shows several generations. Only the first was read.");
        break;
      }
      hasBegun ||= !RULER.test(line.trim());
      wordLinesWithin += pendingWordLines;
      [end, pendingWordLines] = [undefined, 0];
    } else if (hasBegun) {
      end ??= index;
      isOver ||= GENERATION.test(line);
      if (!isMarked(line)) pendingWordLines++;
    } else {
      start = index + 1;
      if (firstRow !== undefined) end ??= index;
      if (RULE_LINE.test(line)) continue;
      hasHeading = true;
      if (!GENERATION.test(line) && /\p{L}{2}/u.test(line)) title ??= line;
      if (!isText && numbers.length < 9) numbers.push(...(line.match(/\d+/g) ?? []).map(Number));
      if (!isText) notices.add("A size or other numbers above the picture were not read as a row.");
      else if (!hasBangHeader) notices.add("Words above the picture were read as its title, not as rows.");
    }
  }
  // With nothing else under the remarks, what looked like rulers was the picture.
  if (!hasBegun && firstRow !== undefined && end !== undefined) start = firstRow;
  if (end !== undefined && !hasBangHeader) notices.add("Text below the picture was ignored.");

  function* rows(): Generator<string> {
    let at = 0;
    for (const line of lines()) {
      if (at === end) return;
      if (at++ < start) continue;
      if (hasStars && !hasBangHeader) {
        if (hasWords(line) && /\p{L}{3}/u.test(line))
          notices.add("A line with words was read as a row, in which only * is alive.");
        yield line;
      } else if (line === "" || !isWords(line)) yield line;
      else if (!isMarked(line)) notices.add("Lines of words among the rows were ignored.");
    }
  }
  name ??= title && nameIn(title);
  return {
    rows,
    hasStars,
    hasBangHeader,
    name,
    numbers,
    hasHeading,
    hasTrailer: end !== undefined,
    words,
    wordLinesWithin,
  };
}

/** A title without its comment mark and label. */
export function nameIn(title: string): string {
  return title.replace(/^\s*(#[NCD]\s|[#!/]*)/, "").replace(/^\s*Name:/i, "");
}

/** A comment must hold words, because a row of cells may also start with `#` or `!`. */
function isComment(line: string): boolean {
  return /^\s*(#|!|\/\/)/.test(line) && /\p{L}{3}/u.test(line) && isWordy(line);
}

/** A line such as `!*!` or `!!!` is a row of a star picture whose dead cells are `!`. */
function startsWithBang(lines: Lines): boolean {
  const line = findLine(lines(), isFilled) ?? "";
  return /^\s*!/.test(line) && (isComment(line) || !/\*|^\s*!!+\s*$/.test(line));
}

/** A line of words. The letters x and o, and any in `cellLetters`, count as cells. */
export function isWordy(line: string, cellLetters = ""): boolean {
  if (!hasWords(line)) return NOTED_NUMBER.test(line);
  for (const [letter] of line.matchAll(/[^\P{L}oxOX]/gu)) if (!cellLetters.includes(letter)) return true;
  return false;
}

/** A row such as `0,1,n/a,1`. Reading it as a title would silently drop it. */
function isDamagedRow(line: string): boolean {
  const fields = line.split(/[,;\t]/, 20);
  const bits = fields.filter((field) => /^ ?[01]$/.test(field)).length;
  return bits > 1 && bits > fields.length / 2 && !/^\s*(# |!|\/\/)/.test(line);
}

/** Whether a line is words, whose stars are only a bullet or emphasis. A row with a label beside it is still a row. */
function isSentence(line: string): boolean {
  if (!/\p{L}{3}/u.test(line) || !isWordy(line)) return false;
  const text = line.trim();
  if (!/\s/.test(text)) return /^\*+\p{L}+\**$/u.test(text);
  const isEmphasis = /\p{L}[.!?]?\*|\*\p{L}/u.test(text) || (text.startsWith("**") && text.endsWith("**"));
  return isEmphasis || !/\*[-*._]|[-._]\*|\* {2}/.test(text);
}

/** The letters of a picture drawn with two, such as T and F: two equally long lines that hold nothing else. */
function letterPairOf(lines: Lines): string {
  let above = "";
  for (const line of lines()) {
    if (line.length > 2 && line.length === above.length && /^\p{L}/u.test(line)) {
      const letters = new Set<string>();
      for (const symbol of above + line)
        if (!" ,;|\t".includes(symbol) && letters.add(symbol).size > 2) break;
      const pair = [...letters].join("");
      if (/^\p{L}{2}$/u.test(pair)) return pair;
    }
    above = line;
  }
  return "";
}
