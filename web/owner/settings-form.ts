import type { Settings, SettingsPatch } from "../../src/server/api.ts";
import type { NightHours } from "../../src/show/night.ts";
import { h } from "../ui/dom.ts";
import type { Watched } from "../ui/watched.ts";
import { duration } from "../words.ts";
import { choice, entry, type FieldMaker, slider } from "./fields.ts";

const PERCENTS = [1, 2, 3, 5, 7, 10, 15, 20, 25, 30, 35, 40, 50, 60, 70, 80, 90, 100];
const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 30, 60, 120, 250, 1000];
const FADES_MS = [0, 60, 120, 200, 300, 500, 1000, 2000, 5000];
const TURNS_SECONDS = [10, 20, 30, 60, 120, 300, 600, 1800, 3600, 21_600, 86_400];
const WAKES_MINUTES = [1, 2, 5, 10, 15, 30, 60, 120, 240];
const RULES = {
  "B3/S23": "Life",
  "B36/S23": "HighLife",
  "B3678/S34678": "Day & Night",
  Expanding: "Expanding",
};

const percent = (value: number): string => `${value}%`;

/** Every setting, showing `settings` and sending each change to `save`. */
export function settingsForm(
  settings: Watched<Settings>,
  save: (patch: SettingsPatch) => void,
): HTMLElement[] {
  function setting<Key extends keyof Settings>(key: Key, make: FieldMaker<Settings[Key]>): HTMLElement {
    const field = make((value) => save({ [key]: value }));
    settings.watch((latest) => field.show(latest[key]));
    return field.element;
  }

  function night<Key extends keyof NightHours>(key: Key, make: FieldMaker<NightHours[Key]>): HTMLElement {
    const field = make((value) => save({ night: { [key]: value } }));
    settings.watch((latest) => field.show(latest.night[key]));
    return field.element;
  }

  function when(applies: (latest: Settings) => boolean, ...fields: HTMLElement[]): HTMLElement {
    const element = h("div", { class: "stack" }, ...fields);
    settings.watch((latest) => {
      element.hidden = !applies(latest);
    });
    return element;
  }

  const phoneZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const zones = { system: "The wall’s own", [phoneZone]: `This device’s (${phoneZone})` };
  const palettes = { aurora: "Aurora", ember: "Ember", ocean: "Ocean", blossom: "Blossom" };
  const perSecond = (speed: number): string => `${speed} generation${speed === 1 ? "" : "s"} a second`;
  const fade = (ms: number): string => (ms === 0 ? "None" : `${ms / 1000} s`);
  const minutes = (count: number): string => duration(count * 60);

  return [
    group(
      "Look",
      setting("brightness", slider("Brightness", [0, ...PERCENTS], percent)),
      setting("theme", choice("Colours", { age: "By age", inherit: "Inherited", classic: "Green" })),
      when(({ theme }) => theme !== "classic", setting("palette", choice("Palette", palettes))),
      setting("fade_ms", slider("Fade", FADES_MS, fade)),
    ),
    group(
      "Life",
      setting("speed", slider("Speed", SPEEDS, perSecond)),
      setting("edges", choice("Edges", { dead: "Dead border", wrap: "Wrap around" })),
      setting("rule", entry("Rule", "text", RULES)),
      setting("turn_seconds", slider("A guest’s turn lasts at least", TURNS_SECONDS, duration)),
    ),
    group(
      "Night",
      night("mode", choice("At night", { none: "Stay on", dim: "Dim", off: "Go dark" })),
      when(
        ({ night: { mode } }) => mode !== "none",
        h(
          "div",
          { class: "pair" },
          night("start", entry("From", "time")),
          night("end", entry("Until", "time")),
        ),
        night("time_zone", entry("Time zone", "text", zones)),
      ),
      when(({ night: { mode } }) => mode === "dim", night("brightness", slider("Dim to", PERCENTS, percent))),
      when(
        ({ night: { mode } }) => mode === "off",
        night("wake_minutes", slider("Once woken, stay lit for", WAKES_MINUTES, minutes)),
      ),
    ),
  ];
}

function group(title: string, ...fields: HTMLElement[]): HTMLElement {
  return h("div", { class: "group stack" }, h("h2", {}, title), ...fields);
}
