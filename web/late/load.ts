// Only the first screen comes with the page. The others are fetched when they are first opened.
import type { App, Shared } from "../app.ts";
import { button, fill, h, note } from "../ui/dom.ts";
import type { Screen, ScreenMaker } from "../ui/screens.ts";

const SLOW_MS = 5000;
const NOT_LOADED = "This screen did not load. The wall may be out of reach, or may have just been updated.";

/**
 * A screen that says "Loading…" until `load` has fetched it.
 * @param reopen the name in `LATE_SCREENS` of the screen to open if the page has to be reloaded
 */
export function lateScreen(
  reopen: string,
  load: (app: App) => Promise<ScreenMaker<Shared>>,
): ScreenMaker<Shared> {
  let loaded: ScreenMaker<Shared> | undefined;
  return (app: App): Screen => {
    if (loaded) return loaded(app);
    const view = h("div", { class: "loading", role: "status" }, h("p", { class: "hint" }, "Loading…"));
    const retry = button("", () => app.toast.attempt(() => reload(app, reopen)), "Try again");
    const slow = setTimeout(
      () => fill(view, note("warning", "This is taking long to load.", retry)),
      SLOW_MS,
    );
    void Promise.all([load(app), loadStyles()])
      .finally(() => clearTimeout(slow))
      .then(
        ([make]) => {
          loaded = make;
          app.screens.replace(make);
        },
        () => fill(view, note("fault", NOT_LOADED, retry)),
      );
    return { title: "Lifewall", body: [view] };
  };
}

/** A browser remembers a failed import, and an upgrade renames the files. Only a reload gets past both. */
async function reload({ api }: App, screen: string): Promise<void> {
  // With the wall out of reach, a reload would end on the browser's error page.
  await api.call("GET", "health");
  history.replaceState(history.state, "", `#${screen}`);
  location.reload();
}

function loadStyles(): Promise<unknown> | undefined {
  if (document.querySelector("link.loaded")) return undefined;
  const link = h("link", { rel: "stylesheet", href: "late.css" });
  document.head.append(link);
  return new Promise((resolve, reject) => {
    link.addEventListener("load", () => resolve(link.classList.add("loaded")));
    link.addEventListener("error", reject);
  });
}
