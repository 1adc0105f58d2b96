import { ALIVE, DEAD, emptyGrid, type Grid, type Size, toRows } from "../../src/life/grid.ts";
import { contains, cutOut, type Point } from "../ui/geometry.ts";

/** A drawing as large as the wall. */
export class Sketch {
  readonly grid: Grid;
  /** For each stroke, the cells that it flipped. */
  private readonly strokes: number[][] = [];

  constructor(wall: Size) {
    this.grid = emptyGrid(wall);
  }

  get canUndo(): boolean {
    return this.strokes.length > 0;
  }

  /** A stroke that starts on a live cell rubs out. Returns the way to carry it on. */
  beginStroke(start: Point): (to: Point) => void {
    const { grid } = this;
    const ink = grid.cells[start.y * grid.width + start.x] === ALIVE ? DEAD : ALIVE;
    const flipped: number[] = [];
    this.strokes.push(flipped);
    let from = start;
    const lineTo = (to: Point): void => {
      // A quick finger crosses several cells between two events.
      const steps = Math.max(1, Math.abs(to.x - from.x), Math.abs(to.y - from.y));
      for (let step = 1; step <= steps; step++) {
        const x = Math.round(from.x + ((to.x - from.x) * step) / steps);
        const y = Math.round(from.y + ((to.y - from.y) * step) / steps);
        const cell = y * grid.width + x;
        if (!contains(grid, { x, y }) || grid.cells[cell] === ink) continue;
        grid.cells[cell] = ink;
        flipped.push(cell);
      }
      from = to;
    };
    lineTo(start);
    return lineTo;
  }

  clear(): void {
    this.strokes.push(this.liveCells());
    this.grid.cells.fill(DEAD);
  }

  undo(): void {
    for (const cell of this.strokes.pop() ?? []) this.grid.cells[cell] ^= ALIVE;
  }

  /** The live cells as a `*` picture, and where it lies. The whole of a large wall would be too much to send. */
  picture(): { text: string; at: Point } | undefined {
    const { width } = this.grid;
    const live = this.liveCells();
    if (live.length === 0) return undefined;
    const x = live.reduce((left, cell) => Math.min(left, cell % width), width);
    const [y, bottom] = [live[0], live[live.length - 1]].map((cell) => Math.floor(cell / width));
    const rows = toRows(cutOut(this.grid, { x, y, width: width - x, height: bottom - y + 1 }));
    return { text: rows.map((row) => `${row.slice(0, row.lastIndexOf("*") + 1)}\n`).join(""), at: { x, y } };
  }

  private liveCells(): number[] {
    const live: number[] = [];
    this.grid.cells.forEach((state, cell) => {
      if (state === ALIVE) live.push(cell);
    });
    return live;
  }
}
