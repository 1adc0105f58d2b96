import type { Chain } from "../render/frame.ts";
import { chainLockOn, type Display, type Driver, type Needs } from "./display.ts";
import { COMMON_SPI_BUSES, SHARE_THE_WALL, whyTooLongForSpi } from "./spi-bus.ts";
import { ws281xSpiFrameBytes } from "./spi-code.ts";
import type { Ws281xOptions } from "./ws281x.ts";

const [SPI0] = COMMON_SPI_BUSES;
const PWM_GPIOS = [12, 18];
/** The library sends 800,000 bits a second, and room for white on every chain. Then it waits for the latch. */
const LED_MS = 32 / 800;
const LATCH_MS = 0.3;
/** Its README's limits for one DMA transfer. */
const MAX_LEDS = { pwm: 2700, pcm: 5400 };

/** The library sends by SPI on GPIO10, by PWM on GPIO12 and 18, and by PCM on GPIO21. */
export function ws281xDriver(options: Ws281xOptions): Driver {
  const { gpio } = options;
  const usesSpi = gpio === SPI0.dataGpio;
  const usesPwm = PWM_GPIOS.includes(gpio);
  const needs: Needs = {
    addon: "rpi-ws281x",
    rawChipAccess: true,
    gpios: usesSpi ? SPI0.gpios : [gpio],
    spi: usesSpi ? { device: "/dev/spidev0.0", frameBytes: ws281xSpiFrameBytes } : undefined,
    pwmGpio: usesPwm ? gpio : undefined,
  };
  return {
    isHardware: true,
    sendsPlainRgb: false,
    needs,
    locks: usesSpi ? [chainLockOn(gpio)] : [chainLockOn(gpio), "The PWM, PCM and DMA hardware"],
    frameMs: ({ ledCount }: Chain): number => ledCount * LED_MS + LATCH_MS,
    whyCannotCarry(chain: Chain): string | undefined {
      if (usesSpi) return whyTooLongForSpi(chain, ws281xSpiFrameBytes);
      const maxLeds = usesPwm ? MAX_LEDS.pwm : MAX_LEDS.pcm;
      if (chain.ledCount <= maxLeds) return undefined;
      return `A chain of ${chain.ledCount} LEDs is too long for ws281x on GPIO${gpio}, which sends at most ${maxLeds}. ${SHARE_THE_WALL}`;
    },
    open: async (chain: Chain): Promise<Display> =>
      (await import("./ws281x.ts")).openWs281x(options, needs, chain),
  };
}
