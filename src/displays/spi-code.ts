import type { Chain } from "../render/frame.ts";

/** Each bit for an LED is four on the bus: 1000 for a 0, 1100 for a 1. These are the bytes for two bits. */
const CODE_OF_BIT_PAIR = [0b1000_1000, 0b1000_1100, 0b1100_1000, 0b1100_1100];
export const SPI_BYTES_PER_CHANNEL = 4;

/**
 * Zeros on each side of a frame. After it, they are the 280 µs of quiet that a WS2812B-V5 needs to show it.
 * Before it, they stop a line that idles high from turning the first LED green.
 */
export const LATCH_BYTES = 128;

/** The Pi's SPI driver splits a longer transfer, and the LEDs would take the pause for the frame's end. */
export const MAX_SPI_FRAME_BYTES = 65_532;

/** The rates that keep a 0 high for 250–380 ns and a 1 for 650–850 ns, whatever a Pi's core clock. */
export const MIN_SPI_HZ = 2_660_000;
export const MAX_SPI_HZ = 3_080_000;

/** The size of the transfer that carries a whole chain. */
export function spiFrameBytes({ ledCount, channels }: Chain): number {
  return 2 * LATCH_BYTES + ledCount * channels * SPI_BYTES_PER_CHANNEL;
}

/** Writes the code for one colour byte, high bit first. */
export function encodeChannel(value: number, code: Uint8Array, offset: number): void {
  code[offset] = CODE_OF_BIT_PAIR[value >> 6];
  code[offset + 1] = CODE_OF_BIT_PAIR[(value >> 4) & 3];
  code[offset + 2] = CODE_OF_BIT_PAIR[(value >> 2) & 3];
  code[offset + 3] = CODE_OF_BIT_PAIR[value & 3];
}

/** The size of the ws281x library's own transfer on GPIO10: it leaves room for white on every chain. */
export function ws281xSpiFrameBytes({ ledCount }: Chain): number {
  return Math.floor((ledCount * 12) / 8) * 8 + 24;
}
