import { emptyGrid, fromRows } from "../../src/life/grid.ts";
import { parseRule } from "../../src/life/rule.ts";

export const GLIDER = ".*./..*/***";
/** Under this rule, a dot at every third cell alternates between a ninth of the wall lit and the rest. */
export const STROBE_RULE = "B12345678/S";

export const physics = (edges = "dead", rule = "B3/S23") => ({ edges, rule: parseRule(rule) });

/** A world of the given size with `rows`, separated by "/", at (x, y). */
export function gridWith(rows: string, width: number, height: number, x = 0, y = 0) {
  const grid = emptyGrid({ width, height });
  const part = fromRows(rows.split("/"));
  part.cells.forEach((state, cell) => {
    grid.cells[(y + Math.floor(cell / part.width)) * width + x + (cell % part.width)] = state;
  });
  return grid;
}

export function gridWhere(width: number, height: number, isAlive: (x: number, y: number) => boolean) {
  const cells = new Uint8Array(width * height).map((_, i) =>
    Number(isAlive(i % width, Math.floor(i / width))),
  );
  return { width, height, cells };
}

export const strobeDots = (side: number) => gridWhere(side, side, (x, y) => x % 3 === 1 && y % 3 === 1);
