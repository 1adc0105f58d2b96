import { Refusal } from "../base/errors.ts";
import { excerpt } from "../base/excerpt.ts";
import type { Placing } from "./place.ts";

/** Reads `at`, `fit`, `rotate` and `flip` from a URL's query or from flags. An empty value is not given. */
export function parsePlacing(query: Record<string, unknown>): Placing {
  function field<T>(key: string, allowed: string, parse: (text: string) => T | undefined): T | undefined {
    const given = query[key];
    if (given === undefined || given === "") return undefined;
    if (typeof given === "object")
      throw new Refusal("bad-placing", `Give "${key}" only once, as ${allowed}.`);
    const value = parse(String(given).trim().toLowerCase());
    if (value !== undefined) return value;
    throw new Refusal("bad-placing", `"${key}" cannot be "${excerpt(String(given), 20)}". Use ${allowed}.`);
  }
  return {
    at: field("at", "center, top-left or X,Y such as 3,5", parseAt),
    fit: field("fit", "rotate or crop", among({ rotate: "rotate", crop: "crop" })),
    rotate: field("rotate", "0, 90, 180 or 270", among({ 0: 0, 90: 90, 180: 180, 270: 270 })),
    flip: field("flip", "1, 0, true or false", among({ 1: true, 0: false, true: true, false: false })),
  };
}

function among<const T>(choices: Record<string, T>): (text: string) => T | undefined {
  return (text: string): T | undefined => (Object.hasOwn(choices, text) ? choices[text] : undefined);
}

function parseAt(text: string): Placing["at"] {
  if (text === "center" || text === "centre") return "center";
  if (text === "top-left") return text;
  const point = /^(-?\d{1,9}) *, *(-?\d{1,9})$/.exec(text);
  return point ? { x: Number(point[1]), y: Number(point[2]) } : undefined;
}
