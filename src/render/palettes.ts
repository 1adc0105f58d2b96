import type { Color } from "./color.ts";
import type { PaletteName } from "./look.ts";

export interface Palette {
  /** From newborn to old. Each stop has a channel near full, so that it keeps its hue on a dim wall. */
  readonly stops: readonly Color[];
  /** A hue that the stops never pass through. */
  readonly expanding: Color;
}

export const PALETTE_COLORS: Record<PaletteName, Palette> = {
  aurora: { stops: [0x70ffa0, 0x00e8e0, 0x2090ff, 0x9050ff], expanding: 0xff8000 },
  ember: { stops: [0xffe070, 0xffa020, 0xff6010, 0xf02030], expanding: 0x00c0ff },
  ocean: { stops: [0xc0ffff, 0x30e0ff, 0x00a0ff, 0x2060ff], expanding: 0xff6040 },
  blossom: { stops: [0xffe0c0, 0xff90a0, 0xff40b0, 0xb040ff], expanding: 0x40ff60 },
};
