import { Refusal } from "../../base/errors.ts";
import { ALIVE } from "../../life/grid.ts";
import type { Notices, ParsedPattern, Pen } from "../parsed.ts";

const CODE = /^[ \t]*(x[spq]\d+_(\w+))(?:\/(\S+))?[ \t]*$/im;
const STRIP_HEIGHT = 5;

/** Catagolue's code for an object, such as `xq4_153`, perhaps followed by its rule as in `/b3s23`. */
export function readApgcode(text: string, notices: Notices): ParsedPattern | undefined {
  // Above a star picture, a code is only its title.
  const code = text.includes("*") ? null : CODE.exec(text);
  if (!code) return undefined;
  const [line, name, strips, ruleText] = code;
  if (line.trim() !== text.trim()) notices.add("Text around the apgcode was ignored.");
  return {
    format: "apgcode",
    name,
    ruleText,
    draw: (pen: Pen): void => drawStrips(strips.toLowerCase(), pen),
  };
}

function drawStrips(strips: string, pen: Pen): void {
  if (strips.includes("_")) {
    throw new Refusal("bad-rule", "This apgcode is for a multi-state rule. Choose a two-state pattern.");
  }
  let [x, top] = [0, 0];
  for (let i = 0; i < strips.length; i++) {
    const symbol = strips[i];
    if (symbol === "z") [x, top] = [0, top + STRIP_HEIGHT];
    else if (symbol === "w") x += 2;
    else if (symbol === "x") x += 3;
    else if (symbol === "y") {
      if (++i === strips.length) throw new Refusal("bad-pattern", "This apgcode is cut off. Copy all of it.");
      x += 4 + Number.parseInt(strips[i], 36);
    } else {
      const column = Number.parseInt(symbol, 32);
      for (let bit = 0; bit < STRIP_HEIGHT; bit++) if ((column >> bit) & 1) pen(x, top + bit, 1, ALIVE);
      x++;
    }
  }
}
