import { execFileSync } from "node:child_process";

export interface Transfer {
  /** When it began, on the clock of `process.hrtime`. */
  atMs: number;
  hz: number;
  bytes: Buffer;
}

/** A WS2812 looks at the line about this long after it rises. */
const SAMPLE_NS = 550;

function levelsOf({ bytes }: Pick<Transfer, "bytes">) {
  return Array.from(bytes, (byte) => byte.toString(2).padStart(8, "0")).join("");
}

/** The length of each high pulse, in bus bits. */
export function pulsesOf(transfer: Pick<Transfer, "bytes">) {
  return (levelsOf(transfer).match(/1+/g) ?? []).map((pulse) => pulse.length);
}

/** The colour bytes that LEDs would read from a transfer, in wire order. Quick, and knows no SPI code. */
export function ledBytesOf(transfer: Transfer) {
  const bits = pulsesOf(transfer).map((length) => ((length * 1e9) / transfer.hz > SAMPLE_NS ? 1 : 0));
  if (bits.length % 8 !== 0) throw new Error(`${bits.length} pulses are not a whole number of bytes`);
  const bytes = new Uint8Array(bits.length / 8);
  for (const [i, bit] of bits.entries()) bytes[i >> 3] |= bit << (7 - (i % 8));
  return bytes;
}

/** What a chain holds after these transfers: each one overwrites the start of it. */
export function replay<T>(frames: Iterable<ArrayLike<T>>) {
  const chain: T[] = [];
  for (const frame of frames) for (let i = 0; i < frame.length; i++) chain[i] = frame[i];
  return chain;
}

/** Each LED of a transfer as "#rrggbb", read by sigrok's decoder, which takes the wire order to be GRB. */
export function decodeWithSigrok(transfer: Transfer) {
  const samplesPerBit = 10;
  const quiet = "0".repeat(200);
  const wave = (quiet + levelsOf(transfer) + quiet)
    .replace(/./g, (level) => level.repeat(samplesPerBit))
    // The decoder reads a duty of exactly half as a 0, so each pulse is widened by one sample.
    .replaceAll("10", "11");
  const output = execFileSync(
    "sigrok-cli",
    [
      ...["-I", `binary:numchannels=1:samplerate=${transfer.hz * samplesPerBit}`, "-i", "-"],
      ...["-P", "rgb_led_ws281x:din=0", "-A", "rgb_led_ws281x=rgb"],
    ],
    { input: Uint8Array.from(wave, Number), encoding: "utf8" },
  );
  return [...(output.match(/#[0-9a-f]{6}/g) ?? [])];
}
