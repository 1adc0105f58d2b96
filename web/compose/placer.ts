import { emptyGrid, fromRows, type Grid, type Size } from "../../src/life/grid.ts";
import { Leds } from "../live/leds.ts";
import { h, iconButton } from "../ui/dom.ts";
import { onDrag } from "../ui/drag.ts";
import { type Box, cutOut, type Point } from "../ui/geometry.ts";
import type { Draft } from "./draft.ts";
import { flipped, keptOn, rotated } from "./placement.ts";

/** The preview on the wall's own shape, and the tools that move the pattern over it. */
export function placer(draft: Draft, wall: Size): { stage: HTMLElement; tools: HTMLElement } {
  const leds = new Leds("Preview of the pattern on the wall");
  /** Where the pattern is, counting moves that the wall has yet to preview. */
  let box: Box | undefined;
  /** The last preview, unless the pattern has been turned or flipped since. */
  let previewed: { grid: Grid; at: Point } | undefined;

  function moveTo(x: number, y: number): void {
    if (!box) return;
    const at = keptOn(wall, { ...box, x, y });
    if (at.x === box.x && at.y === box.y) return;
    box = { ...box, ...at };
    draft.place({ ...draft.placement, at });
    if (!previewed) return;
    // The picture follows the finger at once; the forecast catches up.
    const { width, height } = wall;
    leds.showCells(
      cutOut(previewed.grid, { x: previewed.at.x - at.x, y: previewed.at.y - at.y, width, height }),
    );
  }

  function rotate(): void {
    if (!box) return;
    const placement = rotated(draft.placement, box, wall);
    const isOnItsSide = (placement.rotate - draft.placement.rotate) % 180 !== 0;
    box = { ...box, ...(isOnItsSide && { width: box.height, height: box.width }), ...placement.at };
    previewed = undefined;
    draft.place(placement);
  }

  function flip(): void {
    previewed = undefined;
    if (box) draft.place(flipped(draft.placement, box));
  }

  onDrag(
    leds.element,
    () => wall,
    (grabbed) => {
      const from = box;
      return { move: ({ x, y }: Point) => from && moveTo(from.x + x - grabbed.x, from.y + y - grabbed.y) };
    },
  );

  const nudge = (across: number, down: number) => (): void => box && moveTo(box.x + across, box.y + down);
  const tools = h(
    "fieldset",
    { class: "placer", "aria-label": "Position" },
    iconButton("left", "Move left", nudge(-1, 0)),
    iconButton("up", "Move up", nudge(0, -1)),
    iconButton("down", "Move down", nudge(0, 1)),
    iconButton("right", "Move right", nudge(1, 0)),
    iconButton("rotate", "Rotate", rotate),
    iconButton("flip", "Flip", flip),
  );

  draft.verdict.watch((verdict) => {
    const preview = verdict.kind === "ready" ? verdict.preview : undefined;
    box = preview?.box;
    previewed = preview && { grid: fromRows(preview.rows), at: preview.box };
    leds.showCells(previewed?.grid ?? emptyGrid(wall));
    tools.disabled = !preview;
  });
  return { stage: h("div", { class: "stage preview" }, leds.element), tools };
}
