import type { Grid, Size } from "../../src/life/grid.ts";
import { h } from "../ui/dom.ts";
import { clamp } from "../ui/geometry.ts";
import { type Stamp, stampFor } from "./stamp.ts";

const LARGEST_PITCH = 96;
/** Phones refuse canvases much larger than this. */
const LARGEST_SIDE_PX = 4096;
/** Dead, alive and expanding, as 0xRRGGBB. */
const STATE_COLORS = [0x000000, 0x2fe0a0, 0xffb347];

/** A picture shown as LEDs. Only cells whose colour changed are drawn again, at most once a frame. */
export class Leds {
  readonly element: HTMLElement;
  size: Size = { width: 0, height: 0 };
  private readonly dots = h("canvas");
  /** One pixel a cell, which the style sheet stretches and blurs over the dots. */
  private readonly glow = h("canvas", { class: "glow" });
  private colors = new Uint32Array(0);
  private surface: { stamp: Stamp; dots: ImageData; glow: ImageData } | undefined;
  private dirty: { left: number; top: number; right: number; bottom: number } | undefined;

  constructor(
    label: string,
    private readonly hasGrid = false,
  ) {
    this.element = h("div", { class: "leds", role: "img", "aria-label": label }, this.dots, this.glow);
    new ResizeObserver(() => this.fitToElement()).observe(this.element);
  }

  resize({ width, height }: Size): void {
    if (width === this.size.width && height === this.size.height) return;
    this.size = { width, height };
    this.colors = new Uint32Array(width * height);
    this.surface = undefined;
    this.element.style.setProperty("--columns", String(width));
    this.element.style.setProperty("--rows", String(height));
    this.fitToElement();
  }

  /** `color` is 0xRRGGBB. */
  set(cell: number, color: number): void {
    if (this.colors[cell] === color) return;
    this.colors[cell] = color;
    this.draw(cell);
  }

  showCells(grid: Grid): void {
    this.resize(grid);
    for (let cell = 0; cell < grid.cells.length; cell++) this.set(cell, STATE_COLORS[grid.cells[cell]]);
  }

  private fitToElement(): void {
    const { width, height } = this.size;
    const cellPx = this.element.clientWidth / width;
    if (width === 0 || cellPx === 0) return;
    const largest = Math.min(LARGEST_PITCH, Math.floor(LARGEST_SIDE_PX / Math.max(width, height)));
    const pitch = clamp(Math.round(cellPx * devicePixelRatio), this.hasGrid ? 2 : 1, largest);
    this.glow.style.filter = `blur(${cellPx * 0.45}px)`;
    if (pitch === this.surface?.stamp.pitch) return;

    const stamp = stampFor(pitch, this.hasGrid);
    Object.assign(this.dots, { width: width * pitch, height: height * pitch });
    Object.assign(this.glow, { width, height, hidden: !stamp.isRound });
    const [dots, glow] = [new ImageData(width * pitch, height * pitch), new ImageData(width, height)];
    // Opaque from here on: drawing touches only the colour channels.
    for (const { data } of [dots, glow]) data.fill(255);
    this.surface = { stamp, dots, glow };
    for (let cell = 0; cell < this.colors.length; cell++) this.draw(cell);
    this.flush();
  }

  private draw(cell: number): void {
    if (!this.surface) return;
    const { pitch, unlit, gain, glare } = this.surface.stamp;
    const [dots, glow] = [this.surface.dots.data, this.surface.glow.data];
    const { width } = this.size;
    const x = cell % width;
    const y = (cell - x) / width;
    const red = this.colors[cell] >> 16;
    const green = (this.colors[cell] >> 8) & 255;
    const blue = this.colors[cell] & 255;
    const strongest = Math.max(red, green, blue);

    for (let row = 0, pixel = 0; row < pitch; row++) {
      let at = ((y * pitch + row) * width + x) * pitch * 4;
      for (let column = 0; column < pitch; column++, pixel++, at += 4) {
        const white = strongest * glare[pixel];
        dots[at] = unlit[pixel * 3] + red * gain[pixel] + white;
        dots[at + 1] = unlit[pixel * 3 + 1] + green * gain[pixel] + white;
        dots[at + 2] = unlit[pixel * 3 + 2] + blue * gain[pixel] + white;
      }
    }
    glow[cell * 4] = red;
    glow[cell * 4 + 1] = green;
    glow[cell * 4 + 2] = blue;
    this.markDirty(x, y);
  }

  private markDirty(x: number, y: number): void {
    if (!this.dirty) requestAnimationFrame(() => this.flush());
    this.dirty ??= { left: x, top: y, right: x, bottom: y };
    const { dirty } = this;
    dirty.left = Math.min(dirty.left, x);
    dirty.top = Math.min(dirty.top, y);
    dirty.right = Math.max(dirty.right, x);
    dirty.bottom = Math.max(dirty.bottom, y);
  }

  private flush(): void {
    const { dirty, surface } = this;
    this.dirty = undefined;
    if (!dirty || !surface) return;
    const { left, top, right, bottom } = dirty;
    const put = (canvas: HTMLCanvasElement, image: ImageData, pitch: number): void => {
      const [width, height] = [(right - left + 1) * pitch, (bottom - top + 1) * pitch];
      const context = canvas.getContext("2d", { alpha: false });
      context?.putImageData(image, 0, 0, left * pitch, top * pitch, width, height);
    };
    put(this.dots, surface.dots, surface.stamp.pitch);
    if (surface.stamp.isRound) put(this.glow, surface.glow, 1);
  }
}
