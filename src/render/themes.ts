import type { IndexSet } from "../base/index-set.ts";
import { EXPANDING } from "../life/grid.ts";
import type { Random } from "../life/random.ts";
import type { World } from "../life/world.ts";
import { AgeTheme } from "./age-theme.ts";
import type { Color } from "./color.ts";
import { InheritTheme } from "./inherit-theme.ts";
import type { Look } from "./look.ts";
import { PALETTE_COLORS } from "./palettes.ts";

/** The colours of one world's live cells. A theme only reads the world, so colour never affects the rule. */
export interface Theme {
  /** Call after every step. Adds to `recolored` any cell that changed colour without flipping. */
  stepped(recolored: IndexSet): void;
  colorOf(liveCell: number): Color;
}

export function createTheme({ theme, palette }: Look, world: World, random: Random): Theme {
  if (theme === "age") return new AgeTheme(world, PALETTE_COLORS[palette]);
  if (theme === "inherit") return new InheritTheme(world, random);
  return {
    stepped: (): void => {},
    colorOf: (cell: number): Color => (world.stateAt(cell) === EXPANDING ? 0xff00ff : 0x00ff00),
  };
}
