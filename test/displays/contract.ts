import fc from "fast-check";
import { describe, expect, type TestContext, test } from "vitest";
import type { Display } from "../../src/displays/display.ts";
import type { Chain } from "../../src/render/frame.ts";
import { changing, rgb, wholeFrame } from "./frames.ts";

/** A driver with LEDs on its far end. */
interface Bench {
  open(): Promise<Display>;
  /** The bytes that the LEDs hold, as seen from outside the driver. */
  shown(): number[];
}

/** What every driver must do. Each driver's own test file runs this. */
export function displayContract(setUp: (context: TestContext, chain: Chain) => Bench | Promise<Bench>) {
  describe("the display contract", () => {
    test.for([rgb(1), rgb(700), { ledCount: 500, channels: 4 }])(
      "$ledCount LEDs of $channels channels show every frame exactly",
      async (chain, context) => {
        const { open, shown } = await setUp(context, chain);
        const display = await open();
        let frame = wholeFrame(chain);
        expect(await display.write(frame)).toBeGreaterThanOrEqual(frame.bytes.length);
        await expect.poll(shown).toEqual([...frame.bytes]);

        const last = chain.ledCount - 1;
        const someLeds = fc.uniqueArray(fc.nat(last), { minLength: 1, maxLength: 80, size: "max" });
        for (const leds of [[0], [last], ...fc.sample(someLeds, 5)]) {
          frame = changing(
            frame.bytes,
            chain,
            leds.toSorted((a, b) => a - b),
          );
          expect(await display.write(frame)).toBeGreaterThanOrEqual(leds.length * chain.channels);
          await expect.poll(shown).toEqual([...frame.bytes]);
        }
        await display.close();
      },
    );

    test("the caller may reuse a frame's memory once the write has settled", async (context) => {
      const chain = rgb(20);
      const { open, shown } = await setUp(context, chain);
      const display = await open();
      const frame = wholeFrame(chain);
      const sent = [...frame.bytes];
      await display.write(frame);
      frame.bytes.fill(0);
      await expect.poll(shown).toEqual(sent);
      await display.close();
    });

    test("a black frame stays after closing, and the LEDs can be opened again", async (context) => {
      const chain = rgb(20);
      const { open, shown } = await setUp(context, chain);
      const lit = wholeFrame(chain);
      const black = { ...lit, bytes: new Uint8Array(lit.bytes.length) };
      const first = await open();
      await first.write(lit);
      await first.write(black);
      await first.close();
      await expect.poll(shown).toEqual([...black.bytes]);

      const second = await open();
      await second.write(lit);
      await expect.poll(shown).toEqual([...lit.bytes]);
      await second.close();
    });

    test("closing twice is harmless, and a later write is rejected", async (context) => {
      const chain = rgb(4);
      const display = await (await setUp(context, chain)).open();
      await display.close();
      await display.close();
      await expect(display.write(wholeFrame(chain))).rejects.toThrow("closed");
    });
  });
}
