import { DEAD, emptyGrid, type Grid, liveCellsOf, type Size } from "../../src/life/grid.ts";
import { pointOf } from "../../src/life/points.ts";
import { World } from "../../src/life/world.ts";
import { Magnifier } from "../live/magnifier.ts";
import { h } from "../ui/dom.ts";
import type { Stroke } from "../ui/drag.ts";
import { contains, type Point } from "../ui/geometry.ts";
import { neighboursOf } from "./explain.ts";

const [BORN_COLOR, DYING_COLOR] = [0x2a62a8, 0xff6b5e];

/** A close-up of a world that marks its next births and deaths, and outlines one cell's neighbours. */
export class Lens extends Magnifier {
  protected grid: Grid;
  private world: World | undefined;
  private flips: number[] = [];
  private readonly marks = h("div", { class: "marks" });

  constructor(
    size: Size,
    private readonly onDrawn: () => void,
  ) {
    super(size, "The whole wall. Drag to move the close-up.", "Close-up. The arrow keys choose a cell.");
    this.grid = emptyGrid(size);
    this.part.element.append(this.marks);
  }

  /** The chosen cell. */
  get cell(): number {
    return this.cursor.y * this.grid.width + this.cursor.x;
  }

  /** @param isNewStart the chosen cell means nothing in this world, so one near the middle that is worth explaining is chosen */
  show(world: World, isNewStart: boolean): void {
    [this.world, this.grid] = [world, world.toGrid()];
    const next = new World(this.grid, world);
    next.step();
    this.flips = [...next.flips.subarray(0, next.flipCount)];
    if (isNewStart)
      this.lookAt(this.nearestToMiddle(this.flips.length > 0 ? this.flips : liveCellsOf(this.grid)));
    else this.redraw();
  }

  protected override redraw(): void {
    super.redraw();
    const { world, grid, view, cell } = this;
    if (!world) return;
    const isBorn = (flip: number): boolean => grid.cells[flip] === DEAD;
    const mark = (at: number, className: string): void => {
      const point = pointOf(at, grid);
      if (at < 0 || !contains(view, { x: point.x - view.x, y: point.y - view.y })) return;
      this.placeOn(this.marks.appendChild(h("i", { class: className })), point);
    };
    this.marks.replaceChildren();
    for (const flip of this.flips) {
      this.whole.set(flip, isBorn(flip) ? BORN_COLOR : DYING_COLOR);
      mark(flip, isBorn(flip) ? "born" : "dies");
    }
    for (const neighbour of neighboursOf(world, cell)) mark(neighbour, "neighbour");
    mark(cell, "chosen");
    this.onDrawn();
  }

  /** The arrows have chosen a cell already, and nothing here can be changed. */
  protected onKey(): void {}

  /** The view stays where it is, so that no cell moves from under the finger. */
  protected beginStroke(start: Point): Stroke {
    const choose = (touched: Point): void => {
      this.cursor = this.onWall(touched);
      this.redraw();
    };
    choose(start);
    return { move: choose };
  }

  private nearestToMiddle(cells: Iterable<number>): Point {
    const middle = { x: this.grid.width >> 1, y: this.grid.height >> 1 };
    let [nearest, least] = [middle, Infinity];
    for (const cell of cells) {
      const point = pointOf(cell, this.grid);
      const distance = Math.hypot(point.x - middle.x, point.y - middle.y);
      if (distance < least) [nearest, least] = [point, distance];
    }
    return nearest;
  }
}
