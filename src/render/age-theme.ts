import { IndexSet } from "../base/index-set.ts";
import { DEAD, EXPANDING } from "../life/grid.ts";
import type { World } from "../life/world.ts";
import { type Color, ramp } from "./color.ts";
import type { Palette } from "./palettes.ts";
import type { Theme } from "./themes.ts";

/** Cells stop ageing here, so that a settled picture stops changing. */
const GENERATIONS_TO_OLD = 6;

/** Colours a cell by its age. A start's own cells are old already, so a still life never changes. */
export class AgeTheme implements Theme {
  private readonly colorByYouth: Int32Array;
  /** How many more generations each cell will age. */
  private readonly youth: Uint8Array;
  private readonly young: IndexSet;

  constructor(
    private readonly world: World,
    private readonly palette: Palette,
  ) {
    this.colorByYouth = ramp(palette.stops, GENERATIONS_TO_OLD + 1).reverse();
    this.youth = new Uint8Array(world.width * world.height);
    this.young = new IndexSet(this.youth.length);
  }

  stepped(recolored: IndexSet): void {
    const { world, youth, young } = this;
    recolored.addAll(young);
    young.retain((cell) => world.stateAt(cell) !== DEAD && --youth[cell] > 0);
    for (let i = 0; i < world.flipCount; i++) {
      const cell = world.flips[i];
      if (world.stateAt(cell) === DEAD) continue;
      youth[cell] = GENERATIONS_TO_OLD;
      young.add(cell);
    }
  }

  colorOf(cell: number): Color {
    return this.world.stateAt(cell) === EXPANDING
      ? this.palette.expanding
      : this.colorByYouth[this.youth[cell]];
  }
}
