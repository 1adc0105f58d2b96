// From what a person typed to the font's capitals, and from those to rows of cells with their accents.
import { type Font, glyphOf, hasGlyph } from "./font.ts";

/** A character of the font, and the combining marks that go over and under it. */
export interface Letter {
  readonly character: string;
  readonly above?: string | undefined;
  readonly below?: string | undefined;
}

/** How many rows an accent may take, its gap included. */
export interface AccentRoom {
  readonly above: number;
  readonly below: number;
}

/** Rows of `*` and `.`, all of one width. The first `rise` of them lie above the line of capitals. */
export interface Glyph {
  readonly rows: readonly string[];
  readonly rise: number;
}

/** Each mark as it is drawn on a letter of odd width, and on one of even width. */
type Marks = Record<string, readonly [odd: string, even: string]>;

const MARKS_ABOVE: Marks = {
  "\u0300": ["*.. .*. ...", "*. .* .."], // grave
  "\u0301": ["..* .*. ...", ".* *. .."], // acute
  "\u0302": [".*. *.* ...", ".**. *..* ...."], // circumflex
  "\u0303": [".**.* *..*. .....", ".*.* *.*. ...."], // tilde
  "\u0304": ["*** ...", "**** ...."], // macron
  "\u0306": ["*.* *** ...", "*..* **** ...."], // breve
  "\u0307": ["* .", "** .."], // dot
  "\u0308": ["*.* ...", "*..* ...."], // diaeresis
  "\u030a": [".*. *.* .*.", ".**. *..* .**."], // ring
  "\u030b": ["..*.* .*.*. .....", ".*.* .*.* ...."], // double acute
  "\u030c": ["*.* .*. ...", "*..* .**. ...."], // caron
};

const MARKS_BELOW: Marks = {
  "\u0323": [". *", ".. **"], // dot
  "\u0326": [".*. *..", ".* *."], // comma
  "\u0327": [".*. **.", ".* **"], // cedilla
  "\u0328": [".*. .**", "..*. ..**"], // ogonek
};

/** Characters that are drawn as another, with no loss worth a notice. */
const LOOKALIKES: readonly (readonly [RegExp, string])[] = [
  [/^[♥♡❤❣💓-💟🖤🤍🤎🧡🩵-🩷]/u, "♥"],
  [/^[☺☻🙂😀😁😃😄😊]/u, "☺"],
  [/^[★☆⭐🌟✨×]/u, "*"],
  [/^[‘’‚`´ʼ]/u, "'"],
  [/^[“”„«»]/u, '"'],
  [/^[\p{Pd}−]/u, "-"],
  [/^[ðÐ]/u, "Đ"],
  [/^[ßẞ]/u, "ß"],
  [/^⁄/u, "/"],
];

/** The letters that stand for one grapheme, which are none if the font lacks it. */
export function spell(grapheme: string): { letters: Letter[]; hasLostMarks: boolean } {
  // NFKD separates a letter from its accents, and turns ligatures and styled letters into plain ones.
  const plain = lookalikeOf(grapheme) ?? grapheme.normalize("NFKD").toUpperCase();
  const letters: Letter[] = [];
  let hasLostMarks = false;
  for (const [, base, marks] of plain.replace(/\p{DI}/gu, "").matchAll(/(\P{M})(\p{M}*)/gu)) {
    const character = lookalikeOf(base) ?? base;
    if (!hasGlyph(character)) return { letters: [], hasLostMarks: false };
    const [above, below] = [MARKS_ABOVE, MARKS_BELOW].map((known) =>
      [...marks].find((mark) => mark in known),
    );
    hasLostMarks ||= [...marks].some((mark) => mark !== above && mark !== below);
    letters.push({ character, above, below });
  }
  return { letters, hasLostMarks };
}

export function draw({ character, above, below }: Letter, font: Font, room: AccentRoom): Glyph {
  const body = glyphOf(character, font);
  const rowsOf = (marks: Marks, mark: string | undefined, most: number): string[] =>
    mark === undefined ? [] : marks[mark][1 - (body[0].length % 2)].split(" ").slice(0, most);
  const over = rowsOf(MARKS_ABOVE, above, room.above);
  const rows = [...over, ...body, ...rowsOf(MARKS_BELOW, below, room.below)];
  const width = Math.max(...rows.map((row) => row.length));
  return {
    rows: rows.map((row) => row.padStart((width + row.length) / 2, ".").padEnd(width, ".")),
    rise: over.length,
  };
}

function lookalikeOf(text: string): string | undefined {
  return LOOKALIKES.find(([form]) => form.test(text))?.[1];
}
