import { applyPalette, GIFEncoder, quantize } from "gifenc";
import { seededRandom } from "../life/random.ts";
import type { World } from "../life/world.ts";
import type { Look } from "./look.ts";
import { Painter } from "./painter.ts";
import type { Picture } from "./picture.ts";

/** GIF delays are in hundredths of a second, and browsers slow down any under two. */
const GIF_FRAME_MS = 40;
const LONGER_SIDE_PIXELS = 720;
const LARGEST_CELL_PIXELS = 24;
/** Below this a cell is a plain square, as there is no room to draw it round. */
const SMALLEST_ROUND_PIXELS = 6;
const BACKGROUND = [6, 8, 12];
const UNLIT = [20, 23, 30];

/** Steps the world and returns the run as a GIF, painted as a wall would paint it, flash limit included. */
export function filmOf(world: World, generations: number, look: Look, speed: number): Uint8Array {
  const painter = new Painter(world, look, seededRandom(0));
  const { picture, guard } = painter;
  const gif = GIFEncoder();
  const lens = new Lens(picture);
  let nowMs = 0;
  let dueAtMs = 0;
  painter.started(world);
  // The first picture is shown complete, not fading in.
  painter.paint(-look.fade_ms);
  do {
    while (
      nowMs >= dueAtMs + 1000 / Math.min(speed, guard.maxSpeed(nowMs)) &&
      world.generation < generations
    ) {
      dueAtMs += 1000 / Math.min(speed, guard.maxSpeed(nowMs));
      world.step();
      painter.stepped();
      guard.check(nowMs);
    }
    if (guard.heldUntilMs !== undefined) dueAtMs = nowMs;
    painter.paint(nowMs);
    const { indexes, palette } = lens.shoot();
    gif.writeFrame(indexes, lens.width, lens.height, { palette, delay: GIF_FRAME_MS });
    nowMs += GIF_FRAME_MS;
  } while (world.generation < generations || painter.dueAtMs() !== Infinity);
  gif.finish();
  return gif.bytes();
}

/** Draws each cell as a round LED. */
class Lens {
  readonly width: number;
  readonly height: number;
  /** For each pixel, the cell that it shows, or -1 between LEDs. */
  private readonly cellOfPixel: Int32Array;

  constructor(private readonly picture: Picture) {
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

  shoot(): { indexes: Uint8Array; palette: number[][] } {
    const { colors } = this.picture;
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
    return { indexes, palette: [...palette, BACKGROUND] };
  }
}
