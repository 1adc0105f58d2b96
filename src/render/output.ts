import { IndexSet } from "../base/index-set.ts";
import { LUMINANCES } from "./color.ts";
import type { Chain } from "./frame.ts";
import { type ColorOrder, type Layout, NO_LED } from "./layout.ts";
import { Limiter, type PowerBudget } from "./limiter.ts";

/** Light is kept in 256ths of a byte's step, so that gamma loses nothing before brightness is applied. */
const FINE = 256;

export interface OutputOptions {
  readonly layout: Layout;
  readonly order: ColorOrder;
  readonly gamma: number;
  /** With `maxMilliamps` at Infinity, current is estimated but not limited. */
  readonly power: PowerBudget;
}

/** Turns a picture into LED bytes, in this order: gamma, white, wiring, colour order, brightness, current limit. */
export class Output implements Chain {
  readonly ledCount: number;
  readonly channels: number;
  /** Outputs with the same format give each byte of the chain the same meaning. */
  readonly format: string;
  readonly bytes: Uint8Array;
  /** Those that show a cell. */
  readonly usedLedCount: number;
  /** The LEDs that `update` has written. Whoever sends them clears it. */
  readonly changed: IndexSet;
  readonly limiter = new Limiter();

  private readonly lightOf: Uint16Array;
  /** Where red, green and blue lie in an LED's bytes. */
  private readonly offsets: number[];
  /** The same, for each panel that has a colour order of its own. */
  private readonly panelOffsets: number[][];
  /** Each byte at full brightness. */
  private readonly light: Uint16Array;
  private lightSum = 0;
  private litCount = 0;
  private byteSum = 0;
  private keepsDimLit = true;

  constructor(private readonly options: OutputOptions) {
    const { layout, order, gamma } = options;
    this.ledCount = layout.ledCount;
    this.usedLedCount = layout.ledOfCell.reduce((count, led) => count + Number(led !== NO_LED), 0);
    this.channels = order.length;
    this.format = JSON.stringify([layout.ledCount, order, layout.panelOrders]);
    this.offsets = offsetsIn(order);
    this.panelOffsets = layout.panelOrders?.orders.map(offsetsIn) ?? [];
    this.bytes = new Uint8Array(this.ledCount * this.channels);
    this.light = new Uint16Array(this.bytes.length);
    this.changed = new IndexSet(this.ledCount);
    this.lightOf = new Uint16Array(256).map((_, value) => Math.ceil((value / 255) ** gamma * 255 * FINE));
  }

  get milliamps(): number {
    const { idleMilliamps, channelMilliamps } = this.options.power;
    return this.ledCount * idleMilliamps + (this.byteSum / 255) * channelMilliamps;
  }

  /** The power budget is dimming LEDs that are lit. */
  get isLimiting(): boolean {
    return this.litCount > 0 && this.limiter.isLimiting;
  }

  luminanceOf(led: number): number {
    const { bytes, channels } = this;
    const offsets = this.offsetsFor(led);
    const first = led * channels;
    return (
      LUMINANCES[0] * bytes[first + offsets[0]] +
      LUMINANCES[1] * bytes[first + offsets[1]] +
      LUMINANCES[2] * bytes[first + offsets[2]] +
      (channels === 4 ? bytes[first + 3] : 0)
    );
  }

  /** @param brightness in percent */
  update(colors: Int32Array, changedCells: IndexSet, brightness: number, nowMs: number): void {
    const { changed, limiter, keepsDimLit } = this;
    for (let i = 0; i < changedCells.size; i++) {
      const led = this.options.layout.ledOfCell[changedCells.items[i]];
      if (led !== NO_LED) this.setLight(led, colors[changedCells.items[i]]);
    }

    const { maxMilliamps, idleMilliamps, channelMilliamps } = this.options.power;
    const byteBudget = ((maxMilliamps - this.ledCount * idleMilliamps) / channelMilliamps) * 255;
    // One step is set aside for each lit LED, so that rounding down never puts one out.
    this.keepsDimLit = brightness > 0 && byteBudget >= this.litCount;
    const spendable = byteBudget - (this.keepsDimLit ? this.litCount : 0);
    const levelBefore = limiter.level;
    limiter.update(brightness / 100, this.lightSum > 0 ? (spendable * FINE) / this.lightSum : 1, nowMs);

    if (limiter.level !== levelBefore || this.keepsDimLit !== keepsDimLit) {
      for (let led = 0; led < this.ledCount; led++) if (this.lightIn(led) > 0) changed.add(led);
    }
    for (let i = 0; i < changed.size; i++) this.drive(changed.items[i]);
  }

  private setLight(led: number, color: number): void {
    const { light, lightOf, channels } = this;
    const offsets = this.offsetsFor(led);
    const before = this.lightIn(led);
    const red = lightOf[color >> 16];
    const green = lightOf[(color >> 8) & 0xff];
    const blue = lightOf[color & 0xff];
    const white = channels === 4 ? Math.min(red, green, blue) : 0;
    const first = led * channels;
    light[first + offsets[0]] = red - white;
    light[first + offsets[1]] = green - white;
    light[first + offsets[2]] = blue - white;
    if (channels === 4) light[first + 3] = white;

    const after = red + green + blue - 2 * white;
    this.lightSum += after - before;
    this.litCount += Math.sign(after) - Math.sign(before);
    this.changed.add(led);
  }

  private offsetsFor(led: number): number[] {
    const { panelOrders } = this.options.layout;
    return (panelOrders && this.panelOffsets.at(Math.floor(led / panelOrders.ledsEach))) ?? this.offsets;
  }

  private lightIn(led: number): number {
    let sum = 0;
    for (let at = led * this.channels; at < (led + 1) * this.channels; at++) sum += this.light[at];
    return sum;
  }

  private drive(led: number): void {
    const { light, bytes, channels } = this;
    const scale = this.limiter.level / FINE;
    let strongest = led * channels;
    for (let at = strongest; at < (led + 1) * channels; at++) {
      const byte = Math.floor(light[at] * scale);
      this.byteSum += byte - bytes[at];
      bytes[at] = byte;
      if (light[at] > light[strongest]) strongest = at;
    }
    if (this.keepsDimLit && bytes[strongest] === 0 && light[strongest] > 0) {
      bytes[strongest] = 1;
      this.byteSum++;
    }
  }
}

function offsetsIn(order: ColorOrder): number[] {
  return [..."RGB"].map((channel) => order.indexOf(channel));
}
