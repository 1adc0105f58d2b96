import { replay } from "../rig/spi/wire.ts";

/** A picture that looks different under every turn and mirror. It fills a wall of 8 by 6. */
export const PICTURE = ["**.....*", "*..*....", ".***..*.", "......**", "*.*.....", "....**.*"];

/** The LEDs of that wall, wired in serpentine rows from the top left: `*` is lit. */
export const WIRED_PICTURE = PICTURE.map((row, y) => (y % 2 ? [...row].reverse().join("") : row)).join("");

export const BLACK_WALL = Array(48 * 3).fill(0);

/** A config for an 8 by 6 wall in plain green. `more` adds or replaces keys, as in { "matrix.width": 16 }. */
export function wallConfig(more: Record<string, string | number>) {
  const keys = {
    "matrix.width": 8,
    "matrix.height": 6,
    "look.theme": "classic",
    "look.brightness": 100,
    "look.fade_ms": 0,
    "buttons.driver": "none",
    ...more,
  };
  return Object.entries(keys)
    .map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`)
    .join("");
}

/** The picture as that wall's LEDs hold it, given the bytes of one green LED. */
export const bytesOfPicture = (green: number[]) =>
  [...WIRED_PICTURE].flatMap((led) => (led === "*" ? green : [0, 0, 0]));

export const GRB_PICTURE = bytesOfPicture([255, 0, 0]);

/** What the chain held after each frame. */
export function statesAfter(frames: Uint8Array[]) {
  let chain: number[] = [];
  return frames.map((frame) => (chain = replay([chain, frame])));
}
