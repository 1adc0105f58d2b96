import type { Size } from "../../src/life/grid.ts";
import type { Stamp } from "./stamp.ts";

/** A canvas of cells. What is drawn reaches the screen once a frame, as the one rectangle that holds it all. */
export class Sheet {
  private readonly image: ImageData;
  private readonly pixels: Int32Array;
  private dirty: { left: number; top: number; right: number; bottom: number } | undefined;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly size: Size,
    readonly stamp: Stamp,
  ) {
    canvas.width = size.width * stamp.pitch;
    canvas.height = size.height * stamp.pitch;
    this.image = new ImageData(canvas.width, canvas.height);
    this.pixels = new Int32Array(this.image.data.buffer);
  }

  draw(cell: number, color: number): void {
    const { pixels, size, stamp } = this;
    const { pitch } = stamp;
    const tile = stamp.tile(color);
    const x = cell % size.width;
    const y = (cell - x) / size.width;
    for (let row = 0; row < pitch; row++) {
      const start = ((y * pitch + row) * size.width + x) * pitch;
      for (let column = 0; column < pitch; column++) pixels[start + column] = tile[row * pitch + column];
    }

    if (!this.dirty) requestAnimationFrame(() => this.flush());
    this.dirty ??= { left: x, top: y, right: x, bottom: y };
    const { dirty } = this;
    dirty.left = Math.min(dirty.left, x);
    dirty.top = Math.min(dirty.top, y);
    dirty.right = Math.max(dirty.right, x);
    dirty.bottom = Math.max(dirty.bottom, y);
  }

  flush(): void {
    if (!this.dirty) return;
    const { left, top, right, bottom } = this.dirty;
    const { pitch } = this.stamp;
    const [width, height] = [(right - left + 1) * pitch, (bottom - top + 1) * pitch];
    const context = this.canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
    context.putImageData(this.image, 0, 0, left * pitch, top * pitch, width, height);
    this.dirty = undefined;
  }
}
