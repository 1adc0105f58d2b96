import { expect, test } from "vitest";
import { emptyGrid, fromRows } from "../../src/life/grid.ts";
import { thumbnailOf } from "../../src/patterns/thumbnail.ts";

test("a small pattern is its own thumbnail, in stars and dots alone", () => {
  expect(thumbnailOf(fromRows(["*.@", ".*."]))).toEqual(["*.*", ".*."]);
  expect(thumbnailOf(fromRows(["*".repeat(64)]))).toEqual(["*".repeat(64)]);
  expect(thumbnailOf(fromRows([]))).toEqual([]);
});

test("a large one shrinks evenly, and keeps a lone cell", () => {
  const grid = emptyGrid({ width: 1024, height: 20 });
  grid.cells[grid.cells.length - 1] = 1;
  expect(thumbnailOf(grid)).toEqual([".".repeat(64), `${".".repeat(63)}*`]);
});
