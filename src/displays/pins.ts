import type { Config } from "../config/schema.ts";

/** The buses whose pins are the same on every 40-pin Pi. The others move between Pi 4 and Pi 5. */
const SPI_BUSES: readonly { dataPin: number; pins: number[] }[] = [
  { dataPin: 10, pins: [7, 8, 9, 10, 11] },
  { dataPin: 20, pins: [16, 17, 18, 19, 20, 21] },
];

/** On this pin the ws281x library sends through /dev/spidev0.0, and on the others by DMA. */
export const WS281X_SPI_PIN = 10;

/** The two numbers of /dev/spidevB.C. */
export function spiAddressOf(device: string): { bus: number; chipSelect: number } {
  const [bus, chipSelect] = device.replace("/dev/spidev", "").split(".").map(Number);
  return { bus, chipSelect };
}

/** The BCM number of the pin that the LEDs' data wire is on, where that is known. */
export function dataPinOf(options: Config["display"]): number | undefined {
  if (options.driver === "ws281x") return options.gpio;
  return options.driver === "spi" ? SPI_BUSES[spiAddressOf(options.spi_device).bus]?.dataPin : undefined;
}

/** The BCM numbers that the display takes, and that buttons therefore cannot. */
export function pinsUsedBy(options: Config["display"]): number[] {
  const dataPin = dataPinOf(options);
  if (dataPin === undefined) return [];
  return [...(SPI_BUSES.find((bus) => bus.dataPin === dataPin)?.pins ?? [dataPin])];
}
