import type { App } from "../app.ts";
import { type Child, h } from "../ui/dom.ts";
import type { Screen } from "../ui/screens.ts";
import { closeUp } from "./close-up.ts";
import { Draft, type Source } from "./draft.ts";
import { outlook, playButton, saveButton } from "./outlook.ts";
import type { Placement } from "./placement.ts";
import { placer } from "./placer.ts";

interface Options {
  readonly placement?: Placement | undefined;
  readonly about?: string | null;
  /** In place of the owner's Save. */
  readonly action?: Child;
}

/** A finished pattern, to place and play. */
export function previewScreen(app: App, source: Source, options: Options = {}): Screen {
  const draft = new Draft(app.api);
  draft.load(source, options.placement);
  const { stage, tools } = placer(draft, app.status.value);
  return {
    title: source.name ?? source.fallbackName ?? "Preview",
    action: options.action ?? saveButton(app, draft),
    body: [
      stage,
      options.about && h("p", { class: "about" }, options.about),
      outlook(app, draft, "Reading the pattern…"),
      closeUp(draft),
    ],
    footer: [tools, playButton(app, draft)],
  };
}
