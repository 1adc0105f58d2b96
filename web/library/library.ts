import type { LibraryEntry } from "../../src/server/api.ts";
import { patternPath } from "../api.ts";
import type { App } from "../app.ts";
import { AS_WRITTEN, fitsIn } from "../compose/placement.ts";
import { previewScreen } from "../compose/preview-screen.ts";
import { button, type Child, h, iconButton } from "../ui/dom.ts";
import { loading } from "../ui/loading.ts";
import type { Screen } from "../ui/screens.ts";
import { thumbnail } from "../ui/thumbnail.ts";
import { counted, dimensions } from "../words.ts";

export function libraryScreen(app: App): Screen {
  const { element, load } = loading(async () => {
    const { patterns } = await app.api.call<{ patterns: LibraryEntry[] }>("GET", "patterns");
    // The owner sees every saved pattern, or one that is too large could never be deleted.
    const shown = patterns.filter(({ fits, kind }) => fits || (kind === "saved" && app.api.isOwner.value));
    const shelf = (title: string, kind: LibraryEntry["kind"]): Child[] => {
      const cards = shown.filter((entry) => entry.kind === kind).map((entry) => card(app, entry));
      return cards.length > 0 ? [h("h2", {}, title), h("div", { class: "cards" }, ...cards)] : [];
    };
    const leftOut = patterns.length - shown.length;
    return [
      ...shelf("Saved on this wall", "saved"),
      ...shelf("Classics", "classic"),
      leftOut > 0 &&
        h("p", { class: "hint" }, `Not shown: ${counted(leftOut, "pattern")} too large for this wall.`),
    ];
  });
  return { title: "Library", body: [element], onShow: load };
}

function card(app: App, entry: LibraryEntry): HTMLElement {
  const { name, about, fits } = entry;
  async function open(): Promise<void> {
    const bytes = await app.api.file(patternPath(name));
    const placement = { ...AS_WRITTEN, rotate: fits && !fitsIn(entry, app.status.value) ? 90 : 0 };
    const action = entry.kind === "saved" && app.api.isOwner.value && deleteButton(app, entry);
    app.screens.open(previewScreen(app, { bytes, name }, { placement, about, action }));
  }
  return button(
    "card",
    app.toast.oneAtATime(open),
    thumbnail(entry.thumbnail),
    h("strong", {}, name),
    h("small", {}, fits ? dimensions(entry) : "Too large for this wall"),
  );
}

function deleteButton({ api, screens, toast }: App, entry: LibraryEntry): HTMLElement {
  async function remove(): Promise<void> {
    if (!confirm(`Delete “${entry.name}” from the library?`)) return;
    await api.call("DELETE", patternPath(entry.name));
    screens.back();
    toast.say("Deleted.");
  }
  return iconButton("trash", "Delete from the library", toast.oneAtATime(remove));
}
