import { messageOf } from "../../src/base/errors.ts";
import { button, type Child, fill, h, note } from "./dom.ts";

/** A part of a screen that comes from the wall. `load` fills it, or says why not and offers to try again. */
export function loading(fetchParts: () => Promise<Child[]>): { element: HTMLElement; load: () => void } {
  const element = h("div", { class: "stack" }, h("p", { class: "hint" }, "Loading…"));
  function load(): void {
    fetchParts().then(
      (parts) => fill(element, ...parts),
      (error) => fill(element, note("fault", messageOf(error), button("", load, "Try again"))),
    );
  }
  return { element, load };
}
