// Keeping a screen in step with one of the wall's lists.
import { messageOf } from "../src/base/errors.ts";
import type { LibraryEntry, Palettes, RecentStart, Settings } from "../src/server/api.ts";
import type { App } from "./app.ts";
import type { News } from "./live/stream.ts";
import { button, type Child, fill, h, note } from "./ui/dom.ts";
import { Watched } from "./ui/watched.ts";

interface Lists {
  settings: Settings;
  palettes: Palettes;
  starts: { starts: RecentStart[] };
  library: { patterns: LibraryEntry[] };
}

/** Each list's route, and the events that outdate it. Settings decide what fits, and what guests may see. */
const ORIGINS: Record<keyof Lists, [path: string, ...news: News[]]> = {
  settings: ["settings", "settings"],
  palettes: ["palettes"],
  starts: ["starts", "starts", "settings"],
  library: ["patterns", "library", "settings"],
};

/** Fetches a list now, whenever it changes, and when the link returns. Returns a way to fetch it again. */
function followList<Name extends keyof Lists>(
  app: App,
  name: Name,
  onList: (list: Lists[Name]) => void,
  onError: (error: unknown) => void,
): () => void {
  const [path, ...news] = ORIGINS[name];
  let latest: unknown;
  function load(): void {
    const request = app.api.call<Lists[Name]>("GET", path);
    latest = request;
    request.then(
      (list) => latest === request && onList(list),
      (error) => latest === request && onError(error),
    );
  }
  app.follow([app.news.open, app.api.isOwner, ...news.map((each) => app.news[each])], load);
  return load;
}

/** A part of a screen that `build` makes once the list has come. If it cannot be had, says why and offers to try again. */
export function listView<Name extends keyof Lists>(
  app: App,
  name: Name,
  build: (list: Watched<Lists[Name]>) => Child,
): HTMLElement {
  const trouble = h("div", { class: "notes" }, h("p", { class: "hint" }, "Loading…"));
  const element = h("div", { class: "stack" }, trouble);
  let list: Watched<Lists[Name]> | undefined;
  function show(latest: Lists[Name]): void {
    fill(trouble);
    // Rebuilding a list that has not changed would only lose the focus, or a tap.
    if (JSON.stringify(latest) !== JSON.stringify(list?.value)) list?.set(latest);
    if (list) return;
    list = new Watched(latest);
    fill(element, trouble, build(list));
  }
  const load = followList(app, name, show, (error) =>
    fill(trouble, note("fault", messageOf(error), button("", load, "Try again"))),
  );
  return element;
}
