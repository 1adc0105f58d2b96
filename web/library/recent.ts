import type { RecentStart } from "../../src/server/api.ts";
import type { App } from "../app.ts";
import { button, h, iconButton } from "../ui/dom.ts";
import { loading } from "../ui/loading.ts";
import type { Screen } from "../ui/screens.ts";
import { thumbnail } from "../ui/thumbnail.ts";
import { duration, titleOf } from "../words.ts";
import { saveScreen } from "./save.ts";

export function recentScreen(app: App): Screen {
  const { element, load } = loading(async () => {
    const { starts } = await app.api.call<{ starts: RecentStart[] }>("GET", "starts");
    return [
      h("p", { class: "hint" }, "Missed a good one? Tap it to play it again from its beginning."),
      h("div", { class: "cards" }, ...starts.map((start) => card(app, start))),
    ];
  });
  return { title: "Recent starts", body: [element], onShow: load };
}

function card(app: App, start: RecentStart): HTMLElement {
  async function replay(): Promise<void> {
    await app.api.call("POST", `starts/${start.id}/play`);
    app.screens.home();
    app.toast.say("It’s back on the wall.");
  }
  const save = (): void => app.screens.open(saveScreen(app, start.name ?? undefined, start));
  return h(
    "div",
    { class: "start" },
    button(
      "card",
      app.toast.oneAtATime(replay),
      thumbnail(start.thumbnail),
      h("strong", {}, titleOf(start)),
      h("small", {}, `${duration(start.secondsAgo)} ago`),
    ),
    app.api.isOwner.value && iconButton("bookmark", "Save to the library", save),
  );
}
