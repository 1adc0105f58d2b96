import type { App } from "../app.ts";
import { pasteScreen } from "../compose/paste.ts";
import { previewScreen } from "../compose/preview-screen.ts";
import { drawScreen } from "../draw/draw.ts";
import { libraryScreen } from "../library/library.ts";
import { button, h, tileFace } from "../ui/dom.ts";
import type { IconName } from "../ui/icons.ts";

/** The four ways to a pattern. */
export function sources(app: App): HTMLElement {
  const { screens } = app;
  // No `accept`: with one, iOS greys out .rle and .cells files.
  const picker = h("input", { type: "file", hidden: true });
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    const name = file?.name.replace(/(.)\.\w+$/, "$1");
    if (file) screens.open(previewScreen(app, { bytes: file, fallbackName: name }));
    // Otherwise choosing the same file again would do nothing.
    picker.value = "";
  });

  return h(
    "div",
    { class: "sources" },
    h("h2", {}, "Put yours on the wall"),
    h(
      "div",
      { class: "tiles" },
      tile("library", "Library", "Pick a classic", () => screens.open(libraryScreen(app))),
      tile("pencil", "Draw", "With a finger", () => screens.open(drawScreen(app))),
      tile("paste", "Paste", "Or type it in", () => screens.open(pasteScreen(app))),
      tile("file", "File", "RLE, stars, more", () => picker.click()),
    ),
    picker,
  );
}

function tile(name: IconName, label: string, hint: string, onClick: () => void): HTMLElement {
  return button("tile", onClick, ...tileFace(name, label, hint));
}
