import { configSchema } from "../../src/config/schema.ts";
import type { Chain } from "../../src/render/frame.ts";
import { type Layout, NO_LED } from "../../src/render/layout.ts";

/** `[display]` with its defaults filled in. */
export const displayOptions = (display: object) => configSchema.parse({ display }).display;

export const rgb = (ledCount: number) => ({ ledCount, channels: 3 });

/** A whole frame in which neighbouring bytes differ, and none is dark. */
export function wholeFrame({ ledCount, channels }: Chain, salt = 0) {
  return {
    bytes: Uint8Array.from({ length: ledCount * channels }, (_, i) => 1 + ((i * 37 + salt) % 255)),
    changed: Int32Array.from({ length: ledCount }, (_, led) => led),
  };
}

/** The frame after `bytes` in which these LEDs, and no others, have a new colour. */
export function changing(bytes: Uint8Array, { channels }: Chain, leds: number[]) {
  const changed = new Set(leds);
  return {
    bytes: bytes.map((byte, i) => (changed.has(Math.floor(i / channels)) ? ~byte : byte)),
    changed: Int32Array.from(leds),
  };
}

/** A chain's bytes as the picture that a viewer sees: rows of `*` and `.`, and a space where there is no LED. */
export function pictureOf(bytes: ArrayLike<number>, layout: Layout, width: number) {
  const all = Array.from(bytes);
  const channels = all.length / layout.ledCount;
  const cells = Array.from(layout.ledOfCell, (led) => {
    if (led === NO_LED) return " ";
    return all.slice(led * channels, (led + 1) * channels).some(Boolean) ? "*" : ".";
  });
  return Array.from({ length: cells.length / width }, (_, y) =>
    cells.slice(y * width, (y + 1) * width).join(""),
  );
}
