// Clashes over pins and buses that adding boot lines cannot fix. The owner must remove a line, or move a wire.
import { pinsOf } from "../config/pins.ts";
import type { Config } from "../config/schema.ts";
import { driverOf } from "../displays/drivers.ts";
import { spiAddressOf } from "../displays/spi-bus.ts";
import { dmaOf } from "./board.ts";
import type { BootFiles } from "./boot-files.ts";
import { type BootDevice, bootDevicesOf, spiBusOf } from "./boot-overlays.ts";
import type { Machine } from "./machine.ts";

export interface Obstacle {
  cause: string;
  fix: string;
}

const USE_SPI0 =
  'Move the data wire to GPIO10 (pin 19), and set spi_device = "/dev/spidev0.0" under [display].';

/** Why the configured bus cannot drive LEDs on this board, if it cannot. */
export function busObstacle(machine: Machine, { board }: BootFiles, config: Config): Obstacle | undefined {
  const { spi } = driverOf(config.display).needs;
  if (!spi) return undefined;
  const { bus, chipSelect } = spiAddressOf(spi.device);
  const found = board.spiBuses[bus];
  if (!found || chipSelect >= found.chipSelects.length) {
    return { cause: `this board has no ${spi.device} on its header`, fix: USE_SPI0 };
  }
  if (found.hasDma || dmaOf(machine, bus).isGranted) return undefined;
  return { cause: `SPI${bus} has no DMA on this board, so its pauses would garble the LEDs`, fix: USE_SPI0 };
}

/** Other devices that have the display's SPI device or one of its pins. */
export function displayObstacles(machine: Machine, boot: BootFiles, config: Config): Obstacle[] {
  const { spi } = driverOf(config.display).needs;
  const address = spi && !machine.exists(spi.device) ? spiAddressOf(spi.device) : undefined;
  const { gpios, others } = displayAndOthers(boot, config);
  const taker =
    address && bootDevicesOf(boot).find((device) => device.takesSpiDevice?.(address.bus, address.chipSelect));
  const removing = (device: BootDevice, what: string): Obstacle => ({
    cause: `${nameOf(device)} ${what}`,
    fix: `Remove that line from ${device.path}, then reboot.`,
  });
  return [
    ...(taker ? [removing(taker, `takes ${spi?.device} away`)] : []),
    ...others.flatMap((device) => {
      const gpio = device.gpios.find((held) => gpios.includes(held));
      return gpio === undefined ? [] : removing(device, `holds GPIO${gpio}, which the LEDs need`);
    }),
  ];
}

/** The config alone cannot tell these, since overlays vary by card and the pins of buses 2 to 6 by board. */
export function pinObstacles(boot: BootFiles, config: Config): Obstacle[] {
  const { gpios, others } = displayAndOthers(boot, config);
  return pinsOf(config).flatMap(({ pin: gpio, table, key }) => {
    const part = table === "buttons" ? "button" : "relay";
    const holds = `holds GPIO${gpio}, the ${table === "buttons" ? `${key} ` : ""}${part}'s pin`;
    const move = `the ${part} to a free pin, and set ${key} under [${table}]`;
    if (gpios.includes(gpio)) return { cause: `the LEDs' SPI bus ${holds}`, fix: `Move ${move}.` };
    const holder = others.find((device) => device.gpios.includes(gpio));
    if (!holder) return [];
    return {
      cause: `${nameOf(holder)} ${holds}`,
      fix: `Remove that line from ${holder.path}, then reboot. Or move ${move}.`,
    };
  });
}

/** The pins that the display takes on this board, and every device but its own bus. */
function displayAndOthers(
  boot: BootFiles,
  config: Config,
): { gpios: readonly number[]; others: BootDevice[] } {
  const { spi, gpios = [] } = driverOf(config.display).needs;
  const devices = bootDevicesOf(boot);
  if (!spi) return { gpios, others: devices };
  const { bus, chipSelect } = spiAddressOf(spi.device);
  const own =
    devices.findLast((device) => device.spi?.bus === bus) ??
    spiBusOf(boot, bus, bus === 0 ? 2 : chipSelect + 1, {});
  return { gpios: own.gpios, others: devices.filter((device) => device.spi?.bus !== bus) };
}

function nameOf({ commonName, line }: BootDevice): string {
  return commonName ? `${commonName} (${line})` : line;
}
