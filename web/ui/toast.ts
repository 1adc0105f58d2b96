import { messageOf } from "../../src/base/errors.ts";
import { fill, h } from "./dom.ts";

const SHORTEST_MS = 2000;
const READING_MS_PER_LETTER = 60;

/** One passing message at a time. */
export class Toast {
  readonly element = h("div", { class: "toast", role: "status" });
  private timer: number | undefined;

  constructor() {
    // The next touch clears the message, or it could be taken for the answer to that touch.
    addEventListener("pointerdown", () => fill(this.element));
  }

  say(text: string, tone: "plain" | "fault" = "plain"): void {
    fill(this.element, h("p", { class: tone }, text));
    clearTimeout(this.timer);
    this.timer = window.setTimeout(
      () => fill(this.element),
      SHORTEST_MS + text.length * READING_MS_PER_LETTER,
    );
  }

  /** Runs something that a tap asked for, and says why if it fails. */
  async attempt(action: () => Promise<unknown>): Promise<void> {
    await action().catch((error) => this.say(messageOf(error), "fault"));
  }
}
