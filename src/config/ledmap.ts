import { messageOf, Refusal } from "../base/errors.ts";
import { replaceEach } from "../base/replace-each.ts";
import { MAX_SIDE } from "../life/grid.ts";
import { NO_LED } from "../render/layout.ts";
import { MAX_LEDS } from "./schema.ts";
import { holdsMoreThan, inWords, parseForgivingly, readText } from "./text.ts";

const MAX_LEDMAP_BYTES = 4 << 20;
/** Counts quotes and opening brackets, as a bound on how much parsing will allocate. A ledmap has about a dozen. */
const MAX_PUNCTUATION = 20_000;
const EXAMPLE = 'It should look like {"map": [0, 1, -1, 2]}';

/** A WLED `ledmap.json`: for each cell, row by row, its LED or -1. */
export interface Ledmap {
  readonly map: readonly number[];
  readonly width: number | undefined;
  readonly height: number | undefined;
}

export function readLedmap(path: string): Ledmap {
  const refusal = (cause: string): Refusal => new Refusal("bad-config", `matrix.map: ${path} ${cause}.`);
  const text = readText(path, MAX_LEDMAP_BYTES);
  if (holdsMoreThan(MAX_PUNCTUATION, /[[{"“”„]/g, text)) {
    throw refusal(
      `holds thousands of lists, tables or words, where a ledmap has one list of numbers. ${EXAMPLE}`,
    );
  }
  if (holdsMoreThan(MAX_SIDE * MAX_SIDE + MAX_PUNCTUATION, /,/g, text)) {
    throw refusal(
      `has more entries than the largest wall, ${MAX_SIDE}x${MAX_SIDE}, has cells. Give one for each cell`,
    );
  }
  let json: Record<string, unknown> | null;
  try {
    json = parseForgivingly(withoutExtras(text), JSON.parse);
  } catch (error) {
    throw refusal(`is not valid JSON (${messageOf(error)}). Check its commas and brackets`);
  }
  if (Array.isArray(json) && json.length > 0 && json.every((entry) => [-1, 0, 1].includes(entry))) {
    throw refusal(
      "is a WLED 2d-gaps.json, which says where LEDs are missing but not in what order they are wired. " +
        `Make a ledmap.json, with each cell's LED, or -1 for none. ${EXAMPLE}`,
    );
  }
  const { map, width, height } = json ?? {};
  if (!Array.isArray(map)) throw refusal(`has no "map" list. ${EXAMPLE}`);

  const isUsed = new Uint8Array(MAX_LEDS);
  map.forEach((led: number, index) => {
    if (!Number.isInteger(led) || led < NO_LED || led >= MAX_LEDS) {
      throw refusal(
        `has a bad entry ${index}: it is ${inWords(led)}. Each must be an LED's number, or -1 for none`,
      );
    }
    if (led === NO_LED) return;
    if (isUsed[led]) throw refusal(`gives LED ${led} to two cells. Use each LED once`);
    isUsed[led] = 1;
  });
  if (!isUsed.includes(1)) throw refusal("names no LED. Give at least one cell an LED's number");

  const side = (name: string, value: unknown): number | undefined => {
    if (value === undefined || typeof value === "number") return value;
    throw refusal(`has a "${name}" that is not a number. Give a number, without quotes`);
  };
  return { map, width: side("width", width), height: side("height", height) };
}

/** Comments and trailing commas, which people type and JSON forbids. Strings are matched only to be kept. */
function withoutExtras(text: string): string {
  const keepStrings = (found: string): string => (found[0] === '"' ? found : "");
  const uncommented = replaceEach(text, /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|\/\/.*/g, keepStrings);
  return replaceEach(uncommented, /,(?=\s*[\]}])/g, () => "");
}
