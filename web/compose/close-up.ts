import { fromRows } from "../../src/life/grid.ts";
import { Leds } from "../live/leds.ts";
import { h } from "../ui/dom.ts";
import { cutOut } from "../ui/geometry.ts";
import type { Draft } from "./draft.ts";

/** The preview's own cells are large enough from here up. */
const READABLE_CELL_PX = 10;
const MARGIN_CELLS = 2;

/** A small pattern enlarged: on a wide wall's preview, a glider is a speck. */
export function closeUp(draft: Draft): HTMLElement {
  const leds = new Leds("The pattern, enlarged");
  const element = h("div", { class: "close-up" }, leds.element);
  draft.verdict.watch((verdict) => {
    element.hidden = true;
    if (verdict.kind !== "ready") return;
    const { box, rows, width, height } = verdict.preview;
    const cellPx = (element.parentElement?.clientWidth ?? 0) / width;
    if (cellPx >= READABLE_CELL_PX || box.width > width / 2 || box.height > height) return;
    const [x, y] = [box.x - MARGIN_CELLS, box.y - MARGIN_CELLS];
    const size = { width: box.width + 2 * MARGIN_CELLS, height: box.height + 2 * MARGIN_CELLS };
    element.hidden = false;
    leds.showCells(cutOut(fromRows(rows), { x, y, ...size }));
  });
  return element;
}
