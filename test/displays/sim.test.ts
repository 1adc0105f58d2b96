import { expect, test } from "vitest";
import { configSchema } from "../../src/config/schema.ts";
import { layoutOf } from "../../src/render/layout.ts";
import { displayContract } from "./contract.ts";
import { changing, pictureOf, rgb, wholeFrame } from "./frames.ts";
import { SimChain } from "./sim-chain.ts";

displayContract((_, chain) => {
  let sim: SimChain;
  return { open: async () => (sim = new SimChain(chain)), shown: () => [...sim.bytes] };
});

const chain = rgb(12);
const black = { ...wholeFrame(chain), bytes: new Uint8Array(36) };

async function started() {
  const sim = new SimChain(chain);
  await sim.write(black);
  return sim;
}

test("only the LEDs listed as changed are taken, and they read back as a picture", async () => {
  const sim = await started();
  expect(await sim.write({ bytes: wholeFrame(chain).bytes, changed: Int32Array.of(1, 7) })).toBe(6);
  const layout = layoutOf(configSchema.parse({ matrix: { width: 4, height: 3 } }).matrix);
  expect(pictureOf(sim.bytes, layout, 4)).toEqual([".*..", "*...", "...."]);
});

test.for([
  { leds: [], reason: "changes nothing" },
  { leds: [3, 12], reason: "LED 12 is not among the 12" },
  { leds: [-1], reason: "LED -1 is not among the 12" },
  { leds: [5, 2], reason: "LED 2 is out of order" },
  { leds: [5, 5], reason: "LED 5 is out of order" },
])("changing $leds is rejected, and changes nothing", async ({ leds, reason }) => {
  const sim = await started();
  await expect(sim.write(changing(black.bytes, chain, leds))).rejects.toThrow(reason);
  expect(sim.bytes).toEqual(black.bytes);
});

test("a frame of the wrong length is rejected", async () => {
  await expect((await started()).write(wholeFrame(rgb(11)))).rejects.toThrow("33 bytes, not 36");
});

test("a first frame that is not whole is rejected", async () => {
  await expect(new SimChain(chain).write(changing(black.bytes, chain, [0]))).rejects.toThrow("not whole");
});

test("a write that overlaps another is rejected", async () => {
  const sim = await started();
  const first = sim.write(black);
  await expect(sim.write(black)).rejects.toThrow("overlaps");
  await first;
});
