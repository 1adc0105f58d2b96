/** How one cell is drawn. Each of its `pitch` x `pitch` pixels is `unlit` plus `gain` times the cell's colour. */
export interface Stamp {
  readonly pitch: number;
  readonly isRound: boolean;
  /** R, G, B for each pixel. */
  readonly unlit: Uint8Array;
  readonly gain: Float32Array;
  /** How much of the colour's strongest channel goes to all three: an LED's centre looks whiter. */
  readonly glare: Float32Array;
}

/** Below this a circle is mush, and squares read better. */
const SMALLEST_ROUND_PITCH = 5;
const LED_RADIUS = 0.39;
const UNLIT_LED = [19, 23, 29];
const GRID_LINE = [255, 0, 0];

export function stampFor(pitch: number, hasGrid: boolean): Stamp {
  const isRound = !hasGrid && pitch >= SMALLEST_ROUND_PITCH;
  const pixels = pitch * pitch;
  const unlit = new Uint8Array(pixels * 3);
  const [gain, glare] = [new Float32Array(pixels), new Float32Array(pixels)];
  for (let pixel = 0; pixel < pixels; pixel++) {
    const [x, y] = [pixel % pitch, Math.floor(pixel / pitch)];
    if (isRound) {
      const [distance, radius] = [Math.hypot(x + 0.5 - pitch / 2, y + 0.5 - pitch / 2), pitch * LED_RADIUS];
      const cover = Math.max(0, Math.min(1, radius - distance + 0.5));
      gain[pixel] = cover * 0.9;
      glare[pixel] = 0.3 * Math.max(0, 1 - (distance / radius) ** 2);
      unlit.set(
        UNLIT_LED.map((channel) => channel * cover),
        pixel * 3,
      );
    } else if (hasGrid && (x === 0 || y === 0)) {
      unlit.set(GRID_LINE, pixel * 3);
    } else {
      gain[pixel] = 1;
    }
  }
  return { pitch, isRound, unlit, gain, glare };
}
