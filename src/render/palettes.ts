import { type Color, channelsOf, colorOfHue, fromHex, mixByHue, ramp, WHITE } from "./color.ts";
import { MAX_PALETTE_COLORS, type PaletteName } from "./look.ts";

export interface Palette {
  /** From newborn to old. */
  readonly stops: readonly Color[];
  /** A colour that the stops never come near. */
  readonly expanding: Color;
}

/**
 * Each stop has a channel near full, so that it keeps its hue on a dim wall. Most lit cells are either newborn
 * or old, so the first stops and the last are each spread round the hue circle, as LEDs show it after gamma.
 */
export const PALETTE_COLORS: Record<PaletteName, Palette> = {
  aurora: { stops: [0x70ffa0, 0x00e8e0, 0x2090ff, 0x9050ff], expanding: 0xff8000 },
  ember: { stops: [0xffe070, 0xffa020, 0xff6010, 0xf02030], expanding: 0x00c0ff },
  ocean: { stops: [0xc0ffff, 0x30e0ff, 0x00a0ff, 0x2060ff], expanding: 0xff6040 },
  blossom: { stops: [0xffe0c0, 0xff90a0, 0xff40b0, 0xb040ff], expanding: 0x40ff60 },
  dawn: { stops: [0xff60f0, 0xff5090, 0xff8040, 0xffc000], expanding: 0x00c0ff },
  citrus: { stops: [0xff8020, 0xffc010, 0xf8f000, 0xb8ff00], expanding: 0x6060ff },
  meadow: { stops: [0xf8ff60, 0xc0ff20, 0x70ff20, 0x00e050], expanding: 0xff30ff },
  peacock: { stops: [0xc060ff, 0x4080ff, 0x00d0f0, 0x00f0a0], expanding: 0xff6000 },
  lagoon: { stops: [0xd8ff70, 0x80ff80, 0x10ffb0, 0x00e8e8], expanding: 0xff20a0 },
  reef: { stops: [0xff70e0, 0xe0a0ff, 0xa0c0ff, 0x00d0ff], expanding: 0x60ff00 },
  neon: { stops: [0x30ffff, 0x60a0ff, 0xc060ff, 0xff20c8], expanding: 0xc0ff00 },
  orchid: { stops: [0xa0ffa0, 0xffe0ff, 0xf090ff, 0xf030ff], expanding: 0xff7000 },
  "warm-white": { stops: [0xffe8c8, 0xffdcb0, 0xffd098, 0xffc484], expanding: 0x0080ff },
  candlelight: { stops: [0xffd080, 0xffb450, 0xff9c30, 0xff8818], expanding: 0x0080ff },
};

const EXPANDING_CHOICES = [WHITE, ...Array.from({ length: 12 }, (_, i) => colorOfHue(30 * i))];

/** The owner's colours, and for expanding cells whichever colour is least like them. */
export function ownPalette(hexColors: readonly string[]): Palette {
  const stops = hexColors.map(fromHex);
  const shown = [...ramp(stops, MAX_PALETTE_COLORS)];
  const gapTo = (color: Color): number => Math.min(...shown.map((other) => distance(color, other)));
  return { stops, expanding: EXPANDING_CHOICES.reduce((a, b) => (gapTo(b) > gapTo(a) ? b : a)) };
}

/** The palette that lies `share` (0 to 1) of the way from one to another, as vivid as they are. */
export function paletteBetween(from: Palette, to: Palette, share: number): Palette {
  const ends = ramp(to.stops, from.stops.length);
  return {
    stops: from.stops.map((stop, i) => mixByHue(stop, ends[i], share)),
    expanding: mixByHue(from.expanding, to.expanding, share),
  };
}

function distance(a: Color, b: Color): number {
  const others = channelsOf(b);
  return Math.hypot(...channelsOf(a).map((value, i) => value - others[i]));
}
