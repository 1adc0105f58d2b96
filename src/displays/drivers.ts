// The one list of drivers. The config's `driver` key and the --display flag take their choices from it.
import type { Chain, Frame } from "../render/frame.ts";
import { ddpDriver } from "./ddp-driver.ts";
import type { Display, Driver } from "./display.ts";
import { spiDriver } from "./spi-driver.ts";
import { ws281xDriver } from "./ws281x-driver.ts";

/** The terminal draws the picture itself. Behind it, the simulator counts the bytes for the health figures. */
const DRIVERS = { sim: simDriver, terminal: simDriver, spi: spiDriver, ws281x: ws281xDriver, ddp: ddpDriver };

export type DisplayDriver = keyof typeof DRIVERS;
export const DISPLAY_DRIVERS = Object.keys(DRIVERS) as DisplayDriver[];

/** What the drivers read of `[display]`: each one's keys, all together. */
export type DisplayOptions = { readonly driver: DisplayDriver } & KeysOfAll<(typeof DRIVERS)[DisplayDriver]>;
type KeysOfAll<Makers> = [Makers] extends [(options: infer Keys) => Driver] ? Keys : never;

export function driverOf(options: DisplayOptions): Driver {
  return DRIVERS[options.driver](options);
}

function simDriver(): Driver {
  return {
    isHardware: false,
    sendsPlainRgb: false,
    needs: {},
    locks: [],
    frameMs: (): number => 0,
    whyCannotCarry: (): undefined => undefined,
    open: async ({ channels }: Chain): Promise<Display> => ({
      write: async ({ changed }: Frame): Promise<number> => changed.length * channels,
      close: async (): Promise<void> => {},
    }),
  };
}
