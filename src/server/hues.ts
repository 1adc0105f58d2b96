// Gives each phone a hue that stands out from the other phones' and from the wall's own colours.
import { BLACK, type Color, hueOf, hueTurn } from "../render/color.ts";
import type { Look } from "../render/look.ts";
import { ALIKE_DEGREES, chosenPalette } from "../render/stylist.ts";

/** A phone that has not asked for this long is forgotten. */
const REMEMBERED_MS = 3_600_000;
/** With more, phones that have left would crowd the hue circle, and those still here could get similar hues. */
const REMEMBERED_PHONES = 12;
/** Asking for another hue moves at least this far round the circle. */
const STEP_DEGREES = 50;
const SAMPLED_CELLS = 4096;
const SAMPLED_HUES = 5;

export interface HueRequest {
  readonly phone: string;
  /** The hue that the phone has from before. */
  readonly hue: number | undefined;
  readonly wantsAnother: boolean;
}

export class Hues {
  /** The phone that asked longest ago comes first. */
  private phones: { phone: string; hue: number; atMs: number }[] = [];

  /** @param wallHues those of the wall's own colours */
  take(request: HueRequest, wallHues: readonly number[], nowMs: number): number {
    const { phone } = request;
    const present = this.phones.filter(({ atMs }) => nowMs < atMs + REMEMBERED_MS);
    const others = present.filter((each) => each.phone !== phone);
    const taken = others.map((other) => other.hue);
    const known = present.find((each) => each.phone === phone)?.hue;
    const own = known ?? (request.hue && Math.floor(request.hue));
    let hue: number;
    if (own !== undefined && request.wantsAnother) hue = nextAfter(own, taken);
    else if (own !== undefined && (known !== undefined || gap(own, taken) >= ALIKE_DEGREES)) hue = own;
    else hue = furthest(huesFrom(0, 360), [...taken, ...wallHues]);
    this.phones = [...others, { phone, hue, atMs: nowMs }].slice(-REMEMBERED_PHONES);
    return hue;
  }
}

/** The owner's palette, or where palettes are shuffled, a few hues spread over what is lit now. */
export function wallHuesOf(look: Look, picture: ArrayLike<Color>): number[] {
  const palette = chosenPalette(look);
  if (palette) return palette.stops.map(hueOf);
  const stride = Math.ceil(picture.length / SAMPLED_CELLS);
  const lit: number[] = [];
  for (let cell = 0; cell < picture.length; cell += stride)
    if (picture[cell] !== BLACK) lit.push(hueOf(picture[cell]));
  lit.sort((a, b) => a - b);
  const count = Math.min(SAMPLED_HUES, lit.length);
  return Array.from({ length: count }, (_, i) => lit[Math.floor(((i + 0.5) * lit.length) / count)]);
}

/** The next free hue round the circle. The wall's own are not skipped, so that a guest can reach any free colour. */
function nextAfter(hue: number, taken: readonly number[]): number {
  const choices = huesFrom(hue + STEP_DEGREES, 360 - 2 * STEP_DEGREES);
  return choices.find((choice) => gap(choice, taken) >= ALIKE_DEGREES) ?? furthest(choices, taken);
}

function huesFrom(first: number, count: number): number[] {
  return Array.from({ length: count }, (_, i) => (first + i) % 360);
}

function furthest(choices: readonly number[], from: readonly number[]): number {
  const gaps = choices.map((choice) => gap(choice, from));
  return choices[gaps.indexOf(Math.max(...gaps))];
}

function gap(hue: number, others: readonly number[]): number {
  return Math.min(180, ...others.map((other) => Math.abs(hueTurn(hue, other))));
}
