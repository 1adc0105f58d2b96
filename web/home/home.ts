import type { App } from "../app.ts";
import { recentScreen } from "../library/recent.ts";
import type { Leds } from "../live/leds.ts";
import type { Counts } from "../live/stream.ts";
import { openOwner } from "../owner/sign-in.ts";
import { button, fill, h, iconButton, tool } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import type { Screen } from "../ui/screens.ts";
import type { Watched } from "../ui/watched.ts";
import { ruleRemark } from "../words.ts";
import { wallNotes } from "./notes.ts";
import { readout } from "./readout.ts";
import { sources } from "./sources.ts";

const PRIMER =
  "This is Conway’s Game of Life. A lit cell stays lit beside two or three others, and a dark one lights " +
  "beside exactly three.";

export function homeScreen(app: App, leds: Leds, counts: Watched<Counts>): Screen {
  const { api, status, screens } = app;
  const command = (name: string): void => app.toast.attempt(() => api.call("POST", name));

  const pause = button("tool", () => command(status.value.paused ? "resume" : "pause"));
  const keep = tool("pin", "Keep it up", () =>
    app.toast.attempt(() => api.call(status.value.playing.kept ? "DELETE" : "POST", "keep")),
  );
  const controls = h(
    "div",
    { class: "tools" },
    pause,
    tool("step", "Step", () => command("step")),
    tool("dice", "Randomize", () => command("randomize")),
    keep,
  );
  const ways = sources(app);
  const recent = button("link", () => screens.open(recentScreen(app)), icon("clock"), "Recent starts");
  const asRle = download("rle", "Download RLE");
  const links = h(
    "nav",
    { class: "links", "aria-label": "More" },
    recent,
    h("a", { class: "link", href: "/wall" }, icon("expand"), "Full screen"),
    download("stars", "Download * file"),
    asRle,
  );

  const primer = h("p", { class: "caption" }, PRIMER);

  function refresh(): void {
    const { paused, guests, playing, rule } = status.value;
    const label = paused ? "Resume" : "Pause";
    // Replacing a button's contents under a finger would swallow the tap.
    if (pause.textContent !== label) fill(pause, icon(paused ? "play" : "pause"), label);
    pause.classList.toggle("primary", paused);
    keep.hidden = !api.isOwner.value;
    keep.setAttribute("aria-pressed", String(playing.kept));
    for (const part of [controls, ways, recent]) part.hidden = guests === "watch" && !api.isOwner.value;
    primer.hidden = ruleRemark(rule) !== undefined;
    asRle.hidden = rule === "Expanding";
  }
  status.watch(refresh);
  api.isOwner.watch(refresh);

  return {
    title: "Lifewall",
    action: iconButton("sliders", "Owner’s settings", () => openOwner(app)),
    body: [
      h(
        "div",
        { class: "home" },
        h(
          "div",
          { class: "stack" },
          h("div", { class: "stage live" }, leds.element),
          readout(status, counts),
        ),
        h("div", { class: "stack" }, controls, wallNotes(app), ways, links, primer),
      ),
    ],
  };
}

function download(format: string, label: string): HTMLElement {
  return h(
    "a",
    { class: "link", href: `/api/world?format=${format}`, download: true },
    icon("download"),
    label,
  );
}
