import type { Chain } from "../render/frame.ts";
import { type ColorOrder, ledCountOf } from "../render/layout.ts";
import type { Config } from "./schema.ts";

export function chainOf({ matrix }: Config): Chain {
  return { ledCount: ledCountOf(matrix), channels: matrix.color_order.length };
}

/** DDP always carries RGB, since WLED applies the strip's own colour order. */
export function wireOrderOf({ matrix, display }: Config): ColorOrder {
  if (display.driver !== "ddp") return matrix.color_order;
  return matrix.color_order.endsWith("W") ? "RGBW" : "RGB";
}
