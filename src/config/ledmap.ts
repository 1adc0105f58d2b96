import { messageOf, Refusal } from "../base/errors.ts";
import { NO_LED } from "../render/layout.ts";
import { MAX_LEDS } from "./schema.ts";
import { parseForgivingly, readText } from "./text.ts";

const MAX_LEDMAP_BYTES = 4 << 20;

/** A WLED `ledmap.json`: for each cell, row by row, its LED or -1. */
export interface Ledmap {
  readonly map: readonly number[];
  readonly width: number | undefined;
  readonly height: number | undefined;
}

export function readLedmap(path: string): Ledmap {
  const refusal = (cause: string): Refusal => new Refusal("bad-config", `matrix.map: ${path} ${cause}.`);
  const text = readText(path, MAX_LEDMAP_BYTES);
  let json: Record<string, unknown> | null;
  try {
    json = parseForgivingly(withoutExtras(text), JSON.parse);
  } catch (error) {
    throw refusal(`is not valid JSON (${messageOf(error)}). Check its commas and brackets`);
  }
  const { map, width, height } = json ?? {};
  if (!Array.isArray(map)) throw refusal('has no "map" list. It should look like {"map": [0, 1, -1, 2]}');

  const seen = new Set<number>();
  map.forEach((led: number, index) => {
    if (!Number.isInteger(led) || led < NO_LED || led >= MAX_LEDS) {
      throw refusal(
        `has ${JSON.stringify(led)} as entry ${index}. Each must be an LED's number, or -1 for none`,
      );
    }
    if (seen.has(led)) throw refusal(`gives LED ${led} to two cells. Use each LED once`);
    if (led !== NO_LED) seen.add(led);
  });
  if (seen.size === 0) throw refusal("names no LED. Give at least one cell an LED's number");

  const side = (name: string, value: unknown): number | undefined => {
    if (value === undefined || typeof value === "number") return value;
    throw refusal(`has a "${name}" that is not a number. Give a number, without quotes`);
  };
  return { map, width: side("width", width), height: side("height", height) };
}

/** Comments and trailing commas, which people type and JSON forbids. Strings are matched only to be kept. */
function withoutExtras(text: string): string {
  return text.replace(/("(?:[^"\\\n]|\\.)*")|\/\/.*/g, "$1").replace(/,(?=\s*[\]}])/g, "");
}
