import { formatSize } from "../../src/life/grid.ts";
import type { App } from "../app.ts";
import { Draft } from "../compose/draft.ts";
import { outlook, playButton, saveButton } from "../compose/outlook.ts";
import { AS_WRITTEN } from "../compose/placement.ts";
import { previewScreen } from "../compose/preview-screen.ts";
import { h, tool } from "../ui/dom.ts";
import type { Screen } from "../ui/screens.ts";
import { Pad } from "./pad.ts";
import { Sketch } from "./sketch.ts";

const HINT = "Tap or drag to light cells; start on a lit one to rub out. The small map moves you around.";

export function drawScreen(app: App): Screen {
  const sketch = sketchFor(app);
  const draft = new Draft(app.api);
  const pad = new Pad(sketch, refresh);

  const edit = (change: () => void) => (): void => {
    change();
    pad.redraw();
    refresh(true);
  };
  const undo = tool("undo", "Undo", edit(sketch.undo.bind(sketch)));
  const clear = tool("trash", "Clear", edit(sketch.clear.bind(sketch)));
  const zoomOut = tool("zoomOut", "Wider", () => pad.zoomBy(-1));
  const zoomIn = tool("zoomIn", "Closer", () => pad.zoomBy(1));
  const place = tool("rotate", "Place", () => {
    if (draft.source) app.screens.open(previewScreen(app, draft.source, { placement: draft.placement }));
  });

  function refresh(hasDrawn: boolean): void {
    if (hasDrawn) {
      const picture = sketch.picture();
      const source = picture && { bytes: new Blob([picture.text]), fallbackName: "A drawing" };
      draft.load(source, { ...AS_WRITTEN, at: picture?.at });
    }
    undo.disabled = !sketch.canUndo;
    for (const each of [clear, place]) each.disabled = !draft.source;
    zoomOut.disabled = !pad.canZoom(-1);
    zoomIn.disabled = !pad.canZoom(1);
  }
  refresh(true);

  return {
    title: "Draw",
    action: saveButton(app, draft),
    body: [h("div", { class: "easel" }, pad.map, pad.area, outlook(app, draft, HINT))],
    footer: [h("div", { class: "tools slim" }, undo, clear, zoomOut, zoomIn, place), playButton(app, draft)],
  };
}

/** The drawing so far, unless the wall has changed size since. */
function sketchFor({ drafts, status }: App): Sketch {
  if (!drafts.sketch || formatSize(drafts.sketch.grid) !== formatSize(status.value)) {
    drafts.sketch = new Sketch(status.value);
  }
  return drafts.sketch;
}
