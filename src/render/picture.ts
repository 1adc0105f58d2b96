import { IndexSet } from "../base/index-set.ts";
import type { Size } from "../life/grid.ts";
import { type Color, mix } from "./color.ts";

/** The shortest time between frames: just under 60 a second. */
export const FRAME_MS = 17;

/** The colours on the wall, in picture order, and the fades that are moving them. */
export class Picture implements Size {
  readonly width: number;
  readonly height: number;
  readonly colors: Int32Array;
  /** The cells whose colour the last `advance` changed. */
  readonly changed: IndexSet;
  private readonly fading: IndexSet;
  private readonly from: Int32Array;
  private readonly to: Int32Array;
  private readonly endsAtMs: Float64Array;
  private readonly durationsMs: Uint16Array;

  constructor({ width, height }: Size) {
    const area = width * height;
    this.width = width;
    this.height = height;
    this.colors = new Int32Array(area);
    this.changed = new IndexSet(area);
    this.fading = new IndexSet(area);
    this.from = new Int32Array(area);
    this.to = new Int32Array(area);
    this.endsAtMs = new Float64Array(area);
    this.durationsMs = new Uint16Array(area);
  }

  get isFading(): boolean {
    return this.fading.size > 0;
  }

  fadeTo(cell: number, color: Color, nowMs: number, durationMs: number): void {
    if (this.to[cell] === color) return;
    this.from[cell] = this.colors[cell];
    this.to[cell] = color;
    this.durationsMs[cell] = Math.ceil(durationMs);
    // The fade starts one frame in, so that a change shows in the very next frame.
    this.endsAtMs[cell] = nowMs + durationMs - FRAME_MS;
    this.fading.add(cell);
  }

  advance(nowMs: number): void {
    const { colors, changed, from, to, endsAtMs, durationsMs } = this;
    changed.clear();
    this.fading.retain((cell) => {
      const leftMs = endsAtMs[cell] - nowMs;
      const color = leftMs > 0 ? mix(to[cell], from[cell], leftMs / durationsMs[cell]) : to[cell];
      if (color !== colors[cell]) changed.add(cell);
      colors[cell] = color;
      return leftMs > 0;
    });
  }
}
