import { acquireLock, type Lock } from "../base/lock.ts";
import type { Config } from "../config/schema.ts";
import type { Chain, Frame } from "../render/frame.ts";
import type { Display } from "./display.ts";
import { dataPinOf, WS281X_SPI_PIN } from "./pins.ts";

/** Opens the configured driver as the only writer to its LEDs, or throws with the cause and the fix. */
export async function openDisplay(options: Config["display"], chain: Chain): Promise<Display> {
  const locks: Lock[] = [];
  const unlock = async (): Promise<void> => {
    await Promise.all(locks.splice(0).map((lock) => lock.release()));
  };
  try {
    for (const resource of new Set(resourcesOf(options))) locks.push(await acquireLock(resource));
    const driver = await openDriver(options, chain);
    let closed: Promise<void> | undefined;
    return {
      write: (frame: Frame): Promise<number> =>
        closed === undefined ? driver.write(frame) : Promise.reject(new Error("The display is closed.")),
      close(): Promise<void> {
        closed ??= driver.close().then(unlock);
        return closed;
      },
    };
  } catch (error) {
    await unlock();
    throw error;
  }
}

/** LEDs are named by their data pin where it is known, since two drivers or devices can reach one pin. */
function resourcesOf(options: Config["display"]): string[] {
  const dataPin = dataPinOf(options);
  const leds = `The LED chain on ${dataPin === undefined ? options.spi_device : `GPIO${dataPin}`}`;
  switch (options.driver) {
    case "spi":
      return [leds];
    case "ws281x":
      return dataPin === WS281X_SPI_PIN ? [leds] : [leds, "The PWM, PCM and DMA hardware"];
    case "ddp":
      return options.ddp.map(({ host, port }) => `The controller at ${host.toLowerCase()}:${port}`);
    default:
      return [];
  }
}

async function openDriver(options: Config["display"], chain: Chain): Promise<Display> {
  switch (options.driver) {
    case "sim":
      return new (await import("./sim.ts")).SimChain(chain);
    case "spi":
      return (await import("./spi.ts")).openSpi(options, chain);
    case "ws281x":
      return (await import("./ws281x.ts")).openWs281x(options, chain);
    case "ddp":
      return (await import("./ddp.ts")).openDdp(options.ddp, chain);
    case "terminal":
      throw new Error("The terminal draws a picture, and cannot be opened as a chain of LEDs.");
  }
}
