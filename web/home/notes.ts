import type { Status } from "../../src/server/api.ts";
import type { App } from "../app.ts";
import { signInScreen } from "../owner/sign-in.ts";
import { button, fill, h, note } from "../ui/dom.ts";

/** Says why the wall may not be doing what a visitor expects. */
export function wallNotes(app: App): HTMLElement {
  const element = h("div", { class: "notes", "aria-live": "polite" });
  function refresh(): void {
    const notes = notesFor(app, app.status.value);
    // A screen reader reads out whatever is replaced, changed or not.
    if (notes.map((each) => each.textContent).join("") !== element.textContent) fill(element, ...notes);
  }
  app.status.watch(refresh);
  app.api.isOwner.watch(refresh);
  return element;
}

function notesFor(app: App, status: Status): HTMLElement[] {
  const mayPlay = status.guests === "play" || app.api.isOwner.value;
  const wake = (): void => app.toast.attempt(() => app.api.call("POST", "resume"));
  const signIn = (): void => app.screens.open(signInScreen(app, () => app.screens.home()));
  return [
    ...status.faults.map(({ source, message }) => note("fault", `Fault (${source}): ${message}`)),
    !mayPlay &&
      note(
        "plain",
        "This wall is for watching. Playing takes the owner’s PIN.",
        button("", signIn, "Sign in"),
      ),
    status.light === "dark" &&
      note("plain", "The wall is dark for the night.", mayPlay && button("", wake, "Wake it")),
    status.light === "dim" && note("plain", "The wall is dimmed for the night."),
    status.paused && status.pauseLapses && note("plain", "This pause ends by itself within five minutes."),
    status.slowed && note("warning", "Slowed down, because at full speed this would make the wall flash."),
    status.limiting && note("warning", "Dimmed to stay within what the power supply can give."),
  ].filter((each) => each !== false);
}
