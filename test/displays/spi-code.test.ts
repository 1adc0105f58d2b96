import { expect, test } from "vitest";
import {
  encodeChannel,
  LATCH_BYTES,
  MAX_SPI_FRAME_BYTES,
  MAX_SPI_HZ,
  MIN_SPI_HZ,
  spiFrameBytes,
} from "../../src/displays/spi-code.ts";
import { pulsesOf } from "../rig/spi/wire.ts";
import { displayOptions, rgb } from "./frames.ts";

const CORE_CLOCKS_HZ = [200e6, 250e6, 400e6, 500e6];
/** The least and most nanoseconds for which a 0 and a 1 are high. */
const HIGH_NS = {
  WS2812: { zero: [200, 500], one: [550, 850] },
  WS2812B: { zero: [250, 550], one: [650, 950] },
  "WS2812B-V5": { zero: [220, 380], one: [580, 1000] },
};

/** The kernel divides the core clock by an even number, rounding up. */
const busBitNs = (coreHz: number, hz: number) => (2 * Math.ceil(coreHz / hz / 2) * 1e9) / coreHz;

function pulsesFor(value: number) {
  const bytes = Buffer.alloc(4);
  encodeChannel(value, bytes, 0);
  return pulsesOf({ bytes });
}

function chipsUpset(coreHz: number, hz: number) {
  const fits = (value: number, [least, most]: number[]) =>
    pulsesFor(value).every(
      (bits) => bits * busBitNs(coreHz, hz) >= least && bits * busBitNs(coreHz, hz) <= most,
    );
  return Object.entries(HIGH_NS)
    .filter(([, { zero, one }]) => !fits(0x00, zero) || !fits(0xff, one))
    .map(([chip]) => chip);
}

test("every byte is eight pulses, high bit first", () => {
  for (let value = 0; value < 256; value++) {
    expect(pulsesFor(value)).toEqual([...value.toString(2).padStart(8, "0")].map((bit) => Number(bit) + 1));
  }
});

test.for(CORE_CLOCKS_HZ)("on a core clock of %d Hz, every allowed rate suits every chip", (coreHz) => {
  const rates = [displayOptions({}).spi_hz];
  for (let hz = MIN_SPI_HZ; hz <= MAX_SPI_HZ; hz += 10_000) rates.push(hz);
  for (const hz of rates) {
    expect(chipsUpset(coreHz, hz), `${hz} Hz`).toEqual([]);
    expect(LATCH_BYTES * 8 * busBitNs(coreHz, hz)).toBeGreaterThan(280_000);
  }
});

test.for([MIN_SPI_HZ - 10_000, MAX_SPI_HZ + 10_000])(
  "%d Hz, just outside, upsets a chip on some clock",
  (hz) => {
    expect(CORE_CLOCKS_HZ.flatMap((coreHz) => chipsUpset(coreHz, hz))).not.toEqual([]);
  },
);

test("the default buffer holds 320 LEDs, and the longest transfer 5,439", () => {
  expect(spiFrameBytes(rgb(320))).toBe(4096);
  expect(spiFrameBytes(rgb(5439))).toBeLessThanOrEqual(MAX_SPI_FRAME_BYTES);
  expect(spiFrameBytes(rgb(5440))).toBeGreaterThan(MAX_SPI_FRAME_BYTES);
});
