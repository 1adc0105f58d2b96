import type { App } from "../app.ts";
import { saveScreen } from "../library/save.ts";
import { button, fill, h, iconButton, note } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import { counted, dimensions, forecast, ruleRemark } from "../words.ts";
import type { Draft, Verdict } from "./draft.ts";

/** The wall's verdict in words: a forecast and notices, or a refusal with the ways round it. */
export function outlook(app: App, draft: Draft, whileEmpty: string): HTMLElement {
  const element = h("div", { class: "outlook", "aria-live": "polite" });
  draft.verdict.watch((verdict) => {
    if (verdict.kind === "empty") return fill(element, h("p", { class: "hint" }, whileEmpty));
    if (verdict.kind !== "ready") {
      return fill(element, note("warning", verdict.message, ...remedies(draft, verdict)));
    }
    const { fate, population, box, rule, notices } = verdict.preview;
    const facts = [counted(population, "cell"), dimensions(box), ruleRemark(rule)];
    fill(
      element,
      h("p", { class: "forecast" }, forecast(fate, app.status.value.speed)),
      h("p", { class: "hint" }, facts.filter(Boolean).join(" · ")),
      ...notices.map((notice) => note("plain", notice)),
    );
  });
  return element;
}

function remedies(draft: Draft, verdict: Verdict): (HTMLElement | false)[] {
  if (verdict.kind !== "refused") return [button("", () => draft.place(draft.placement), "Try again")];
  const centred = { ...draft.placement, at: undefined };
  const turn = (): void => draft.place({ ...centred, rotate: (centred.rotate + 90) % 360 });
  const crop = (): void => draft.place({ ...centred, crop: true });
  return [
    verdict.fits.includes("rotate") && button("primary", turn, "Turn it to fit"),
    verdict.fits.includes("crop") && button("", crop, "Crop it"),
    draft.placement.at !== undefined && button("", () => draft.place(centred), "Move it back"),
  ];
}

export function playButton(app: App, draft: Draft): HTMLElement {
  const play = button("primary wide", app.toast.oneAtATime(send), icon("play"), "Play on the wall");
  async function send(): Promise<void> {
    const { paused } = await draft.play();
    app.screens.home();
    app.toast.say(paused ? "It’s on the wall. Resume to set it going." : "It’s on the wall.");
  }
  draft.verdict.watch(({ kind }) => {
    play.disabled = kind !== "ready";
  });
  return play;
}

/** Only the owner has one. */
export function saveButton(app: App, draft: Draft): HTMLElement | undefined {
  if (!app.api.isOwner.value) return undefined;
  const save = iconButton("bookmark", "Save to the library", () => {
    if (draft.source) app.screens.open(saveScreen(app, draft.name, draft.source.bytes));
  });
  draft.verdict.watch(({ kind }) => {
    save.disabled = kind !== "ready";
  });
  return save;
}
