import type { Size } from "../life/grid.ts";
import { LIFE, type Rule } from "../life/rule.ts";

/** What a classic does, in the terms that running it can check. */
export type Behaviour =
  /** `shift` is how far right and down it moves in one period. */
  | { readonly family: "ship"; readonly period: number; readonly shift: readonly [number, number] }
  | { readonly family: "oscillator"; readonly period: number }
  /** It fires down and to the right. */
  | { readonly family: "gun"; readonly period: number }
  /** With an `ending`, it must settle exactly so. Without one, it need only stay active for long enough. */
  | { readonly family: "grower"; readonly ending?: Ending; readonly isMirrored?: boolean };

export interface Ending {
  readonly generation: number;
  readonly population: number;
}

export type Family = Behaviour["family"];

export type Classic = Behaviour & {
  readonly name: string;
  /** One plain sentence for a guest. */
  readonly about: string;
  /** It plays under this rule, whatever the wall's. */
  readonly rule: Rule;
  readonly size: Size;
  /** A complete RLE file. */
  readonly rle: string;
};

export type Cells = readonly [width: number, height: number, runs: string];

export function classic(
  name: string,
  about: string,
  behaviour: Behaviour,
  [width, height, runs]: Cells,
): Classic {
  const rle = `#N ${name}\nx = ${width}, y = ${height}, rule = ${LIFE.name}\n${runs}!\n`;
  return { ...behaviour, name, about, rule: LIFE, size: { width, height }, rle };
}
