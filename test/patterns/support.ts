import fc from "fast-check";
import { Refusal } from "../../src/base/errors.ts";
import { type Grid, toRows } from "../../src/life/grid.ts";
import { readPattern } from "../../src/patterns/read.ts";

export const GLIDER = ".*./..*/***";

/** The same glider in each format. */
export const SAMPLES = {
  stars: " * \n  *\n***\n",
  rle: "#N Glider\n#C It walks! (*)\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
  cells: "!Name: Glider\n!\n.O\n..O\nOOO\n",
  life105: "#Life 1.05\n#D Name: Glider\n#N\n#P -1 -1\n.*\n..*\n#P -1 1\n***\n",
  life106: "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
  lexicon: ":glider: (c/4 diagonally) The *smallest* ship.\n\t.*.\n\t..*\n\t***\n   It is common.\n",
  apgcode: "xq4_456\n",
};

export function read(content: string | Uint8Array, rules = {}) {
  return readPattern(typeof content === "string" ? Buffer.from(content) : content, rules);
}

export function drawn(grid: Grid) {
  return toRows(grid).join("/");
}

export function cellsOf(content: string | Uint8Array, rules = {}) {
  return drawn(read(content, rules).grid);
}

export function refusalOf(attempt: () => unknown) {
  try {
    attempt();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
  throw new Error("It was not refused.");
}

/** Worlds with at least one live cell: some crowded, some nearly bare. */
export function worlds(maxSide: number, states = [1]) {
  const side = fc.integer({ min: 1, max: maxSide });
  return fc.tuple(side, side).chain(([width, height]) =>
    fc
      .array(fc.tuple(fc.nat(width * height - 1), fc.constantFrom(...states)), {
        minLength: 1,
        maxLength: width * height,
        size: "large",
      })
      .map((live) => {
        const cells = new Uint8Array(width * height);
        for (const [cell, state] of live) cells[cell] = state;
        return { width, height, cells };
      }),
  );
}
