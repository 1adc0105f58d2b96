import { expect, test } from "vitest";
import { toRows } from "../../src/life/grid.ts";
import { letteringToCells } from "../../src/patterns/lettering.ts";
import { scrollingBanner } from "../../src/render/overlays.ts";

test.each([
  [false, ["..* ...", ".** ...", "**. ...", "*.. ..*", "..* .*."]],
  [true, ["*.. ...", ".*. *..", "..* .*.", "*.. ..*", "**. ..."]],
])("a banner enters with its beginning and stops on its end (right to left: %s)", (isRightToLeft, frames) => {
  const wall = { width: 3, height: 2 };
  const { grid, banner } = letteringToCells("**..*\n...*.", wall, isRightToLeft);
  const { frame, frameCount } = scrollingBanner(banner, wall);
  const shown = (index) => toRows({ ...wall, cells: Uint8Array.from(frame(index), Math.sign) }).join(" ");
  expect(Array.from({ length: frameCount }, (_, index) => shown(index))).toEqual(frames);
  expect(toRows(grid).join(" ")).toBe(frames.at(-1));
});
