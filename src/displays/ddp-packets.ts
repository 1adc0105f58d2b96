export const HEADER_BYTES = 10;
/** Whole pixels of 3 or 4 bytes, in a packet that Ethernet and Wi-Fi carry unfragmented. */
const MAX_DATA_BYTES = 1440;

const VERSION_1 = 0x40;
const PUSH = 0x01;
const TYPE_RGB = 0x0b;
const TYPE_RGBW = 0x1b;
const DEFAULT_OUTPUT = 1;

/** The LEDs that one packet carries. */
export interface Span {
  readonly firstLed: number;
  readonly ledCount: number;
}

/**
 * The packets that carry the changed LEDs in the fewest bytes. Bridging a gap costs its pixels and saves a
 * packet's overhead, but the limit on a packet's size makes greedy merging lose: so this finds, for each
 * changed LED in turn, the cheapest way to send everything up to it.
 */
export function cheapestSpans(changed: Int32Array, channels: number, overheadBytes: number): Span[] {
  const maxLeds = Math.floor(MAX_DATA_BYTES / channels);
  /** The cost of all that precedes changed[i], less its offset: the lower, the better a start it is. */
  const startCost = new Int32Array(changed.length);
  /** Where the last packet starts, in the cheapest way to send changed[0..i]. */
  const bestStart = new Int32Array(changed.length);
  /** From `head` to `tail`: the starts still within a packet's reach, cheapest first. */
  const starts = new Int32Array(changed.length);

  for (let i = 0, head = 0, tail = 0, cost = 0; i < changed.length; i++) {
    startCost[i] = cost - changed[i] * channels;
    while (tail > head && startCost[starts[tail - 1]] > startCost[i]) tail--;
    starts[tail++] = i;
    while (changed[i] - changed[starts[head]] >= maxLeds) head++;
    bestStart[i] = starts[head];
    cost = startCost[starts[head]] + overheadBytes + (changed[i] + 1) * channels;
  }

  const spans: Span[] = [];
  for (let last = changed.length - 1; last >= 0; last = bestStart[last] - 1) {
    const firstLed = changed[bestStart[last]];
    spans.push({ firstLed, ledCount: changed[last] - firstLed + 1 });
  }
  return spans.reverse();
}

interface Header {
  /** 1 to 15. */
  readonly sequence: number;
  readonly channels: number;
  readonly offsetBytes: number;
  /** Tells the controller to show what it has been sent. */
  readonly push: boolean;
}

export function packetOf({ sequence, channels, offsetBytes, push }: Header, data: Uint8Array): Buffer {
  const packet = Buffer.allocUnsafe(HEADER_BYTES + data.length);
  packet[0] = push ? VERSION_1 | PUSH : VERSION_1;
  packet[1] = sequence;
  packet[2] = channels === 4 ? TYPE_RGBW : TYPE_RGB;
  packet[3] = DEFAULT_OUTPUT;
  packet.writeUInt32BE(offsetBytes, 4);
  packet.writeUInt16BE(data.length, 8);
  packet.set(data, HEADER_BYTES);
  return packet;
}
