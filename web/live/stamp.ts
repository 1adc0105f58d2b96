import { clamp } from "../ui/geometry.ts";

/** Below this a circle is mush, and squares read better. */
const SMALLEST_ROUND_PITCH = 5;
const LED_RADIUS = 0.39;
/** How much whiter an LED looks at its centre. */
const GLARE = 0.3;
const UNLIT_LED = [19, 23, 29];
/** At four pixels a cell the lines are nearly half of the picture, and full red drowns the cells. */
const GRID_LINE = [112, 0, 0];
const MOST_TILES = 1024;

/** Draws one cell as `pitch` x `pitch` pixels. Colours repeat a lot, so each is worked out only once. */
export class Stamp {
  readonly isRound: boolean;
  /** For each pixel, how much of it the LED covers, and how much white the LED adds there. */
  private readonly shape: { cover: number; glare: number; isLine: boolean }[];
  private readonly tiles = new Map<number, Int32Array>();

  constructor(
    readonly pitch: number,
    hasGrid: boolean,
  ) {
    this.isRound = !hasGrid && pitch >= SMALLEST_ROUND_PITCH;
    const radius = pitch * LED_RADIUS;
    this.shape = Array.from({ length: pitch * pitch }, (_, pixel) => {
      const [x, y] = [pixel % pitch, Math.floor(pixel / pitch)];
      if (!this.isRound) return { cover: 1, glare: 0, isLine: hasGrid && (x === 0 || y === 0) };
      const distance = Math.hypot(x + 0.5 - pitch / 2, y + 0.5 - pitch / 2);
      const glare = GLARE * Math.max(0, 1 - (distance / radius) ** 2);
      return { cover: clamp(radius - distance + 0.5, 0, 1), glare, isLine: false };
    });
  }

  /** The pixels of a cell of colour 0xRRGGBB, each as the four bytes that ImageData holds. */
  tile(color: number): Int32Array {
    const cached = this.tiles.get(color);
    if (cached) return cached;
    const lit = [color >> 16, (color >> 8) & 255, color & 255];
    const strongest = Math.max(...lit);
    const body = this.isRound ? lit.map((channel, i) => Math.max(channel, UNLIT_LED[i])) : lit;
    const bytes = new Uint8ClampedArray(this.shape.length * 4).fill(255);
    this.shape.forEach(({ cover, glare, isLine }, pixel) => {
      for (let i = 0; i < 3; i++)
        bytes[pixel * 4 + i] = isLine ? GRID_LINE[i] : body[i] * cover + strongest * glare;
    });
    if (this.tiles.size >= MOST_TILES) this.tiles.clear();
    const tile = new Int32Array(bytes.buffer);
    this.tiles.set(color, tile);
    return tile;
  }
}
