import fc from "fast-check";
import { expect, test } from "vitest";
import { cheapestSpans } from "../../src/displays/ddp-packets.ts";

const OVERHEAD = 38;
const spansOf = (leds: number[], channels = 3) =>
  cheapestSpans(Int32Array.from(leds), channels, OVERHEAD).map((span) => [span.firstLed, span.ledCount]);
const run = (first: number, count: number) => Array.from({ length: count }, (_, i) => first + i);

/** Tries every start for every packet. */
function leastBytes(leds: number[], channels: number) {
  const least = [0];
  for (const [last, lastLed] of leds.entries()) {
    least[last + 1] = Infinity;
    for (let first = last; first >= 0; first--) {
      const dataBytes = (lastLed - leds[first] + 1) * channels;
      if (dataBytes <= 1440) least[last + 1] = Math.min(least[last + 1], least[first] + OVERHEAD + dataBytes);
    }
  }
  return least[leds.length];
}

test("a gap is bridged when its pixels cost less than a packet", () => {
  expect(spansOf([0, 13])).toEqual([[0, 14]]);
  expect(spansOf([0, 14])).toEqual([
    [0, 1],
    [14, 1],
  ]);
});

test("a split that the packet size forces falls on a gap", () => {
  expect(spansOf([...run(0, 300), ...run(310, 300)])).toEqual([
    [0, 300],
    [310, 300],
  ]);
});

test("any changes are all sent, in the fewest bytes possible and never more than a whole frame", () => {
  const gaps = fc
    .integer({ min: 1, max: 30 })
    .chain((max) => fc.array(fc.integer({ min: 1, max }), { minLength: 1, maxLength: 600, size: "max" }));
  fc.assert(
    fc.property(gaps, fc.constantFrom(3, 4), (steps, channels) => {
      let led = -1;
      const leds = steps.map((step) => (led += step));
      const spans = spansOf(leds, channels);
      const sent = new Set(spans.flatMap(([first, count]) => run(first, count)));
      const bytes = spans.reduce((sum, [, count]) => sum + OVERHEAD + count * channels, 0);
      const wholeData = (led + 1) * channels;

      expect(leds.filter((changed) => !sent.has(changed))).toEqual([]);
      expect(spans.filter(([, count]) => count * channels > 1440)).toEqual([]);
      expect(bytes).toBe(leastBytes(leds, channels));
      expect(bytes).toBeLessThanOrEqual(wholeData + Math.ceil(wholeData / 1440) * OVERHEAD);
    }),
  );
});
