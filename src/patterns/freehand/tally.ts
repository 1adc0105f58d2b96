// Counting the symbols of a picture.
import type { Row } from "../row.ts";

/** More kinds of symbol than this are not worth counting. */
const MAX_SYMBOLS = 32;

/** How often a symbol occurs, and the box around it. */
export interface Use {
  /** One symbol, or the capital and small forms of a letter. */
  readonly symbols: string[];
  count: number;
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export interface Tally {
  readonly uses: Use[];
  readonly height: number;
  /** The rows that are not blank. */
  readonly rowCount: number;
  /** Some spaces are cells: they are neither a common indent nor at the end of a row. */
  readonly hasGaps: boolean;
  readonly isRagged: boolean;
}

export function tallyOf(rows: Iterable<Row>): Tally {
  const rowEnds = new Set<number>();
  const uses = new Map<string, Use>();
  let [y, rowCount, hasGaps] = [0, 0, false];
  let indent: number | undefined;
  let use: Use | undefined;
  for (const row of rows) {
    let [x, last] = [-1, -1];
    for (const symbol of row) {
      x++;
      if (symbol === " " || symbol === "\t") continue;
      if (last < 0) rowCount++;
      indent ??= x;
      hasGaps ||= x !== (last < 0 ? indent : last + 1);
      last = x;
      // Most cells are like the one before.
      if (use?.symbols[0] !== symbol) use = uses.get(symbol);
      if (use) widen(use, 1, x, x, y);
      else if (uses.size < MAX_SYMBOLS)
        uses.set(symbol, { symbols: [symbol], count: 1, left: x, right: x, top: y, bottom: y });
    }
    if (last >= 0) rowEnds.add(last);
    y++;
  }
  // Phones capitalise the start of a line, so both cases are one symbol, unless they are all that is drawn.
  for (const [upper, lower] of ["Oo", "Xx"]) {
    const [capital, small] = [uses.get(upper), uses.get(lower)];
    if (!capital || !small || (uses.size === 2 && !hasGaps && rowCount > 2 && capital.right > (indent ?? 0)))
      continue;
    widen(capital, small.count, small.left, small.right, small.bottom);
    capital.top = Math.min(capital.top, small.top);
    capital.symbols.push(lower);
    uses.delete(lower);
  }
  return { uses: [...uses.values()], height: y, rowCount, hasGaps, isRagged: rowEnds.size > 1 };
}

function widen(use: Use, count: number, left: number, right: number, bottom: number): void {
  use.count += count;
  use.left = Math.min(use.left, left);
  use.right = Math.max(use.right, right);
  use.bottom = Math.max(use.bottom, bottom);
}
