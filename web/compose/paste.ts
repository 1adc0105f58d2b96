import type { App } from "../app.ts";
import { h, VERBATIM } from "../ui/dom.ts";
import type { Screen } from "../ui/screens.ts";
import { closeUp } from "./close-up.ts";
import { Draft } from "./draft.ts";
import { outlook, playButton, saveButton } from "./outlook.ts";
import { placer } from "./placer.ts";

const HINT = "Paste RLE or any other Life format, or type rows with * for each live cell.";

export function pasteScreen(app: App): Screen {
  const draft = new Draft(app.api);
  const placeholder = ".*.\n..*\n***";
  const text = h("textarea", { ...VERBATIM, "aria-label": "Pattern", rows: 4, wrap: "off", placeholder });
  function read(): void {
    app.drafts.text = text.value;
    draft.load(text.value.trim() ? { bytes: new Blob([text.value]) } : undefined);
  }
  text.value = app.drafts.text ?? "";
  text.addEventListener("input", (event) => {
    read();
    // The keyboard would hide the preview and Play.
    if ((event as InputEvent).inputType === "insertFromPaste") text.blur();
  });
  read();

  const { stage, tools } = placer(draft, app.status.value);
  return {
    title: "Paste or type",
    action: saveButton(app, draft),
    body: [text, stage, outlook(app, draft, HINT), closeUp(draft)],
    footer: [tools, playButton(app, draft)],
    onShow(): void {
      // Selected, so that a new paste replaces the last one.
      text.focus();
      text.select();
    },
  };
}
