import { ALIVE, formatSize, type Grid, populationOf, type Size } from "../../src/life/grid.ts";
import { fitsIn, keptOn } from "../compose/placement.ts";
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
const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** A part of the wall, large enough to draw on, under a map of the whole that chooses which part. */
export class Pad {
  private readonly whole = new Leds("The whole drawing. Drag to choose the part to draw on.");
  private readonly part = new Leds(
    "Drawing area. The arrow keys move, and Space lights a cell or rubs it out.",
  );
  private readonly cursorMark = h("div", { class: "cursor" });
  private readonly cursorWords = h("p", { class: "unseen", "aria-live": "polite" });
  private readonly frame = h("div", { class: "viewport" });
  readonly map = h("div", { class: "stage map" }, this.whole.element);
  readonly area = h("div", { class: "pad" }, this.part.element, this.cursorWords);
  private zoom = FINGER_ZOOM;
  /** The middle of the view, and the cell that the keyboard is on. */
  private middle: Point;
  private view: Box = { x: 0, y: 0, width: 1, height: 1 };

  constructor(
    private readonly sketch: Sketch,
    ink: number,
    private readonly listener: { onDrawn(): void; onMoved(): void },
  ) {
    const { grid } = sketch;
    this.middle = { x: grid.width >> 1, y: grid.height >> 1 };
    this.whole.ink = ink;
    this.part.ink = ink;
    this.whole.element.append(this.frame);
    this.whole.resize(grid);
    this.part.element.append(this.cursorMark);
    this.part.element.setAttribute("role", "application");
    this.part.element.tabIndex = 0;
    this.part.element.addEventListener("keydown", (event) => this.onKey(event));
    onDrag(this.map, () => grid, this.beginPan.bind(this));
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

  /** Brings the drawing into view, unless it is gone or in view already. */
  findDrawing(): void {
    const { grid } = this.sketch;
    const box = this.sketch.box();
    const shown = (): number => populationOf(cutOut(grid, this.view));
    this.layOut();
    if (!box || shown() === populationOf(grid)) return;
    if (shown() > 0 && !fitsIn(box, this.view)) return;
    this.lookAt({ x: box.x + (box.width >> 1), y: box.y + (box.height >> 1) });
    // The middle of a large, hollow drawing shows nothing of it.
    if (shown() === 0) this.lookAt({ x: grid.cells.indexOf(ALIVE) % grid.width, y: box.y });
  }

  showOnMap(now: Grid, start: Grid): void {
    if (formatSize(now) === formatSize(this.sketch.grid)) this.whole.showCells(now, start);
  }

  private redraw(): void {
    const { grid } = this.sketch;
    const { x, y, width, height } = this.view;
    this.whole.showCells(grid);
    this.part.showCells(cutOut(grid, this.view));
    placeAt(this.frame, x / grid.width, y / grid.height, width / grid.width, height / grid.height);
    this.frame.hidden = width === grid.width && height === grid.height;
    placeAt(
      this.cursorMark,
      (this.middle.x - x) / width,
      (this.middle.y - y) / height,
      1 / width,
      1 / height,
    );
  }

  private lookAt({ x, y }: Point): void {
    const { width, height } = this.sketch.grid;
    this.middle = { x: clamp(x, 0, width - 1), y: clamp(y, 0, height - 1) };
    this.layOut();
  }

  private onKey(event: KeyboardEvent): void {
    const step = ARROWS[event.key];
    if (!step && event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    if (step) this.lookAt({ x: this.middle.x + step.x, y: this.middle.y + step.y });
    else {
      this.sketch.beginStroke(this.middle);
      this.redraw();
      this.listener.onDrawn();
    }
    const [{ x, y }, { cells, width }] = [this.middle, this.sketch.grid];
    this.cursorWords.textContent = `Column ${x + 1}, row ${y + 1}, ${cells[y * width + x] ? "lit" : "dark"}`;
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
    const [x, y] = [this.middle.x - size.width / 2, this.middle.y - size.height / 2].map(Math.ceil);
    this.view = { ...size, ...keptOn(this.sketch.grid, { ...size, x, y }) };
    this.area.style.setProperty("--tallest", `${this.area.clientHeight}px`);
    this.redraw();
    this.listener.onMoved();
  }

  private beginPan(start: Point): Stroke {
    this.lookAt(start);
    return { move: (cell: Point): void => this.lookAt(cell) };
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
      end: (): void => this.listener.onDrawn(),
      cancel: (): void => {
        this.sketch.undo();
        this.redraw();
      },
    };
  }
}
