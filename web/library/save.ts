import { MAX_NAME_LENGTH } from "../../src/patterns/limits.ts";
import type { LibraryEntry, RecentStart } from "../../src/server/api.ts";
import { patternPath } from "../api.ts";
import type { App } from "../app.ts";
import { h } from "../ui/dom.ts";
import { promptForm } from "../ui/prompt.ts";
import type { Screen } from "../ui/screens.ts";

export function saveScreen(app: App, suggestedName: string | undefined, pattern: Blob | RecentStart): Screen {
  const { api, screens, toast } = app;
  const input = h("input", {
    required: true,
    maxlength: MAX_NAME_LENGTH,
    autocomplete: "off",
    value: suggestedName ?? "",
  });

  async function save(name: string): Promise<void> {
    if (!name) throw new Error("Give it a name.");
    const { patterns } = await api.call<{ patterns: LibraryEntry[] }>("GET", "patterns");
    const twin = patterns.find((entry) => entry.name.toLowerCase() === name.toLowerCase());
    if (twin?.kind === "saved" && !confirm(`Replace the saved pattern “${twin.name}”?`)) return;
    if (pattern instanceof Blob) await api.call("PUT", patternPath(name), pattern);
    else await api.call("PUT", `${patternPath(name)}?start=${pattern.id}`);
    screens.back();
    toast.say("Saved to the library.");
  }

  return {
    title: "Save to the library",
    body: [promptForm("Name", input, "Save", save)],
    onShow(): void {
      input.focus();
      input.select();
    },
  };
}
