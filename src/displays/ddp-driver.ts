import type { Chain } from "../render/frame.ts";
import type { DdpTargetOptions } from "./ddp.ts";
import type { Display, Driver } from "./display.ts";

/** While one controller is at fault the others get a frame at each retry, and WLED waits only 2.5 s for one. */
const RETRY_MS = 1000;

export function ddpDriver({ ddp: controllers }: { readonly ddp: readonly DdpTargetOptions[] }): Driver {
  return {
    isHardware: true,
    sendsPlainRgb: true,
    longestRetryMs: RETRY_MS,
    needs: {},
    locks: controllers.map((controller) => `The controller at ${addressOf(controller)}`),
    // How fast a controller feeds its LEDs depends on how many outputs it has, which is not known here.
    frameMs: (): number => 0,
    mistakesFor: (chain: Chain): string[] => [...mistakesIn(controllers, chain)],
    whyCannotCarry: (chain: Chain): string | undefined => [...mistakesIn(controllers, chain)].at(0),
    open: async (chain: Chain): Promise<Display> => (await import("./ddp.ts")).openDdp(controllers, chain),
  };
}

function addressOf({ host, port }: DdpTargetOptions): string {
  return `${host.toLowerCase()}:${port}`;
}

/** The controllers must cover every LED once. */
function* mistakesIn(controllers: readonly DdpTargetOptions[], { ledCount }: Chain): Generator<string> {
  if (controllers.length === 0) {
    yield 'display.driver is "ddp", but no controller is named. Add a [[display.ddp]] table with its host.';
  }
  let nextLed = 0;
  const addresses = new Set<string>();
  for (const controller of controllers.toSorted((a, b) => a.first_led - b.first_led)) {
    const { first_led, led_count } = controller;
    const address = addressOf(controller);
    const end = led_count === undefined ? ledCount : first_led + led_count;
    if (addresses.has(address)) yield `display.ddp names ${address} twice. Give each controller one table.`;
    if (first_led >= ledCount || end > ledCount) {
      yield `display.ddp: ${address} reaches past the wall's ${ledCount} LEDs. Correct its first_led or led_count.`;
    } else if (first_led !== nextLed) {
      yield `display.ddp: ${address} starts at LED ${first_led}, but the next LED with no controller is ` +
        `${nextLed}. Set first_led and led_count so that each LED has one controller.`;
    }
    addresses.add(address);
    nextLed = end;
  }
  if (controllers.length > 0 && nextLed < ledCount) {
    yield `display.ddp leaves LEDs ${nextLed} to ${ledCount - 1} with no controller. Raise led_count, or add one.`;
  }
}
