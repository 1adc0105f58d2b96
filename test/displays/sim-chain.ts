import type { Display } from "../../src/displays/display.ts";
import type { Chain, Frame } from "../../src/render/frame.ts";

/** A chain in memory. It is stricter than real LEDs, so that a caller's mistake is an error and not a flicker. */
export class SimChain implements Display {
  /** What the LEDs show, in chain order. Only the LEDs that a frame lists as changed are taken from it. */
  readonly bytes: Uint8Array;
  private state: "new" | "ready" | "writing" | "closed" = "new";

  constructor(readonly chain: Chain) {
    this.bytes = new Uint8Array(chain.ledCount * chain.channels);
  }

  async write(frame: Frame): Promise<number> {
    const mistake = this.mistakeIn(frame);
    if (mistake)
      throw new Error(`The simulated chain refused a write: ${mistake}. This is a bug in Lifewall.`);
    this.state = "writing";
    // A wire takes time: a caller that does not wait for it is caught overlapping.
    await Promise.resolve();
    const { channels } = this.chain;
    for (const led of frame.changed) {
      for (let at = led * channels; at < (led + 1) * channels; at++) this.bytes[at] = frame.bytes[at];
    }
    if (this.state === "writing") this.state = "ready";
    return frame.changed.length * channels;
  }

  async close(): Promise<void> {
    this.state = "closed";
  }

  private mistakeIn({ bytes, changed }: Frame): string | undefined {
    const { ledCount } = this.chain;
    if (this.state === "closed") return "it is closed";
    if (this.state === "writing") return "it overlaps the one before";
    if (bytes.length !== this.bytes.length) return `it has ${bytes.length} bytes, not ${this.bytes.length}`;
    if (changed.length === 0) return "it changes nothing";
    for (let i = 0; i < changed.length; i++) {
      if (changed[i] < 0 || changed[i] >= ledCount) return `LED ${changed[i]} is not among the ${ledCount}`;
      if (i > 0 && changed[i] <= changed[i - 1]) return `LED ${changed[i]} is out of order`;
    }
    return this.state === "new" && changed.length < ledCount ? "the first frame is not whole" : undefined;
  }
}
