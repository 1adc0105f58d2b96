import { applyPalette, GIFEncoder, quantize } from "gifenc";
import type { Size } from "../life/grid.ts";

/** GIF delays are in hundredths of a second, and browsers slow down any under two. */
export const GIF_FRAME_MS = 40;
const LONGER_SIDE_PIXELS = 720;
const LARGEST_CELL_PIXELS = 24;
/** Below this a cell is a plain square, as there is no room to draw it round. */
const SMALLEST_ROUND_PIXELS = 6;
const BACKGROUND = [6, 8, 12];
const UNLIT = [20, 23, 30];

/** Writes pictures as an animated GIF, with each cell as a round LED. */
export class GifWriter {
  private readonly gif = GIFEncoder();
  private readonly width: number;
  private readonly height: number;
  /** For each pixel, the cell that it shows, or -1 between LEDs. */
  private readonly cellOfPixel: Int32Array;

  constructor(
    picture: Size,
    private readonly frameMs = GIF_FRAME_MS,
  ) {
    const fitting = Math.floor(LONGER_SIDE_PIXELS / Math.max(picture.width, picture.height));
    const side = Math.max(1, Math.min(LARGEST_CELL_PIXELS, fitting));
    this.width = picture.width * side;
    this.height = picture.height * side;
    this.cellOfPixel = new Int32Array(this.width * this.height).map((_, pixel) => {
      const [x, y] = [pixel % this.width, Math.floor(pixel / this.width)];
      const fromCentre = Math.hypot((x % side) - (side - 1) / 2, (y % side) - (side - 1) / 2);
      const isBetween = side >= SMALLEST_ROUND_PIXELS && fromCentre > side * 0.42;
      return isBetween ? -1 : Math.floor(y / side) * picture.width + Math.floor(x / side);
    });
  }

  add(colors: Int32Array): void {
    const rgba = new Uint8Array(colors.length * 4).fill(0xff);
    colors.forEach((color, cell) => {
      for (let channel = 0; channel < 3; channel++) {
        rgba[cell * 4 + channel] = Math.max(UNLIT[channel], (color >> (16 - 8 * channel)) & 0xff);
      }
    });
    const palette = quantize(rgba, 255);
    const indexOfCell = applyPalette(rgba, palette);
    const indexes = new Uint8Array(this.cellOfPixel.length);
    this.cellOfPixel.forEach((cell, pixel) => {
      indexes[pixel] = cell < 0 ? palette.length : indexOfCell[cell];
    });
    const options = { palette: [...palette, BACKGROUND], delay: this.frameMs };
    this.gif.writeFrame(indexes, this.width, this.height, options);
  }

  finish(): Uint8Array {
    this.gif.finish();
    return this.gif.bytes();
  }
}
