import { expect, test } from "vitest";
import { parseRule } from "../../src/life/rule.ts";

test.each([
  ["b3/s23", "B3/S23"],
  ["S23/B3", "B3/S23"],
  ["b3s32", "B3/S23"],
  [" B3 / S23 ", "B3/S23"],
  ["23/3", "B3/S23"],
  ["Life", "B3/S23"],
  ["HighLife", "B36/S23"],
  ["B2/S", "B2/S"],
  ["/2", "B2/S"],
  ["expanding", "Expanding"],
])("%j is %s", (text, name) => expect(parseRule(text).name).toBe(name));

test.each([
  ["B03/S23", "B0"],
  ["/2/3", "multi-state"],
  ["B2/S/C3", "multi-state"],
  ["B3/S2-i34q", "non-totalistic"],
  ["B9/S23", "unknown"],
  ["constructor", "unknown"],
  ["", "unknown"],
])("%j is refused as %s", (text, cause) => expect(() => parseRule(text)).toThrow(cause));
