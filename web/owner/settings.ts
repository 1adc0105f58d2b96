import type { Settings, SettingsPatch } from "../../src/server/api.ts";
import type { App } from "../app.ts";
import { button, h, tileFace } from "../ui/dom.ts";
import { loading } from "../ui/loading.ts";
import type { Screen } from "../ui/screens.ts";
import { Watched } from "../ui/watched.ts";
import { settingsForm } from "./settings-form.ts";

export function settingsScreen(app: App): Screen {
  const { api, screens, toast } = app;
  const { element, load } = loading(async () => {
    const settings = new Watched(await api.call<Settings>("GET", "settings"));
    return [h("div", { class: "groups" }, ...settingsForm(settings, saver(app, settings)))];
  });
  load();

  async function openWizard(): Promise<void> {
    // This goes first: it says plainly when the wall is out of reach, and a failed import cannot be retried.
    const { wiring } = await api.call<Settings>("GET", "settings");
    const { wizardScreen } = await import("../wizard/wizard.ts");
    screens.open(wizardScreen(app, wiring));
  }

  function signOut(): void {
    api.signOut();
    screens.home();
  }

  const wizard = button(
    "tile",
    toast.oneAtATime(openWizard),
    ...tileFace("wiring", "Wiring", "Fix the picture"),
  );
  const card = h("a", { class: "tile", href: "/card" }, ...tileFace("qr", "QR card", "Print for guests"));
  return {
    title: "Settings",
    action: button("", signOut, "Sign out"),
    body: [h("div", { class: "tiles" }, wizard, card), element],
  };
}

/** Saves changes in the order that they were made. A refused one springs back. */
function saver({ api, screens, toast }: App, settings: Watched<Settings>): (patch: SettingsPatch) => void {
  let saved = settings.value;
  let latest: Promise<unknown> = Promise.resolve();
  return (patch: SettingsPatch): void => {
    const send = async (): Promise<void> => {
      try {
        saved = await api.call("PATCH", "settings", patch);
        toast.say("Saved.");
      } finally {
        if (latest === saving) settings.set(saved);
        if (!api.isOwner.value) screens.home();
      }
    };
    const saving: Promise<void> = latest.then(send, send);
    latest = saving;
    toast.attempt(() => saving);
  };
}
