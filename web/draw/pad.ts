import type { Size } from "../../src/life/grid.ts";
import { keptOn } from "../compose/placement.ts";
import { Leds } from "../live/leds.ts";
import { h, placeAt } from "../ui/dom.ts";
import { onDrag, type Stroke } from "../ui/drag.ts";
import { type Box, clamp, cutOut, type Point } from "../ui/geometry.ts";
import type { Sketch } from "./sketch.ts";

/** The side of a cell at each zoom, in CSS pixels. */
const CELL_SIZES_PX = [6, 10, 16, 26, 40];
/** The smallest cell that a fingertip hits reliably. */
const FINGER_ZOOM = CELL_SIZES_PX.indexOf(26);
/** Slightly smaller cells are worth it, if the whole wall then fits. */
const SQUEEZE = 1.3;

/** A part of the wall, large enough to draw on, under a map of the whole that chooses which part. */
export class Pad {
  private readonly whole = new Leds("The whole drawing. Drag to choose the part to draw on.");
  private readonly part = new Leds("Drawing area");
  private readonly frame = h("div", { class: "viewport" });
  readonly map = h("div", { class: "stage map" }, this.whole.element);
  readonly area = h("div", { class: "pad" }, this.part.element);
  private zoom = FINGER_ZOOM;
  private middle: Point;
  private view: Box = { x: 0, y: 0, width: 1, height: 1 };

  constructor(
    private readonly sketch: Sketch,
    private readonly onChange: (hasDrawn: boolean) => void,
  ) {
    const { grid } = sketch;
    this.middle = { x: grid.width / 2, y: grid.height / 2 };
    this.whole.element.append(this.frame);
    this.whole.resize(grid);
    onDrag(this.whole.element, () => grid, this.beginPan.bind(this));
    onDrag(this.part.element, () => this.view, this.beginStroke.bind(this));
    new ResizeObserver(() => requestAnimationFrame(() => this.layOut())).observe(this.area);
  }

  canZoom(steps: number): boolean {
    if (!(this.zoom + steps in CELL_SIZES_PX)) return false;
    const { width, height } = this.sizeAt(this.zoom + steps);
    return width !== this.view.width || height !== this.view.height;
  }

  zoomBy(steps: number): void {
    this.zoom += steps;
    this.layOut();
  }

  redraw(): void {
    const { grid } = this.sketch;
    const { x, y, width, height } = this.view;
    this.whole.showCells(grid);
    this.part.showCells(cutOut(grid, this.view));
    placeAt(this.frame, x / grid.width, y / grid.height, width / grid.width, height / grid.height);
    this.frame.hidden = width === grid.width && height === grid.height;
  }

  private sizeAt(zoom: number): Size {
    const { grid } = this.sketch;
    const [columns, rows] = [this.area.clientWidth, this.area.clientHeight].map(
      (px) => px / CELL_SIZES_PX[zoom],
    );
    const isNearlyAll = grid.width <= columns * SQUEEZE && grid.height <= rows * SQUEEZE;
    if (isNearlyAll) return { width: grid.width, height: grid.height };
    return {
      width: clamp(Math.floor(columns), 1, grid.width),
      height: clamp(Math.floor(rows), 1, grid.height),
    };
  }

  private layOut(): void {
    if (this.area.clientHeight === 0) return;
    const size = this.sizeAt(this.zoom);
    const [x, y] = [this.middle.x - size.width / 2, this.middle.y - size.height / 2].map(Math.floor);
    this.view = { ...size, ...keptOn(this.sketch.grid, { ...size, x, y }) };
    this.area.style.setProperty("--tallest", `${this.area.clientHeight}px`);
    this.redraw();
    this.onChange(false);
  }

  private beginPan(start: Point): Stroke {
    const move = (cell: Point): void => {
      this.middle = cell;
      this.layOut();
    };
    move(start);
    return { move };
  }

  private beginStroke(start: Point): Stroke {
    // A finger that slips off the pad must not draw where it cannot be seen.
    const onWall = ({ x, y }: Point): Point => ({
      x: this.view.x + clamp(x, 0, this.view.width - 1),
      y: this.view.y + clamp(y, 0, this.view.height - 1),
    });
    const lineTo = this.sketch.beginStroke(onWall(start));
    this.redraw();
    return {
      move: (cell: Point): void => {
        lineTo(onWall(cell));
        this.redraw();
      },
      end: (): void => this.onChange(true),
    };
  }
}
