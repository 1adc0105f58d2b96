import type { Chain } from "../render/frame.ts";
import { chainLockOn, type Display, type Driver } from "./display.ts";
import type { SpiOptions } from "./spi.ts";
import { COMMON_SPI_BUSES, spiAddressOf, whyTooLongForSpi } from "./spi-bus.ts";
import { spiFrameBytes } from "./spi-code.ts";

export function spiDriver(options: SpiOptions): Driver {
  const { spi_device: device, spi_hz } = options;
  const bus = COMMON_SPI_BUSES.at(spiAddressOf(device).bus);
  return {
    isHardware: true,
    sendsPlainRgb: false,
    needs: { addon: "spi-device", gpios: bus?.gpios ?? [], spi: { device, frameBytes: spiFrameBytes } },
    locks: [bus ? chainLockOn(bus.dataGpio) : `The LED chain on ${device}`],
    frameMs: (chain: Chain): number => (spiFrameBytes(chain) * 8 * 1000) / spi_hz,
    whyCannotCarry: (chain: Chain): string | undefined => whyTooLongForSpi(chain, spiFrameBytes),
    open: async (chain: Chain): Promise<Display> => (await import("./spi.ts")).openSpi(options, chain),
  };
}
