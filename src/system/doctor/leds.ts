import { chainOf, powerBudgetOf } from "../../config/chain.ts";
import { driverOf } from "../../displays/drivers.ts";
import { spiAddressOf } from "../../displays/spi-bus.ts";
import { dmaOf } from "../board.ts";
import type { BootFiles } from "../boot-files.ts";
import { audioLines, bufsizLines, coreClockLines, coreRangeOf, spiLines } from "../boot-needs.ts";
import { busObstacle, displayObstacles } from "../boot-obstacles.ts";
import type { Machine } from "../machine.ts";
import { bootFix, type ExaminedWall, type Finding, ok, problem, warning } from "./finding.ts";
import { checkAccess } from "./permissions.ts";

const DEFAULT_BUFSIZ = 4096;
/** With less than this share of full white to spend, the limiter dims even an ordinary soup. */
const SCANT_SHARE = 0.02;

/** Whether the driver can reach the LEDs: its pins, its SPI device and its longest chain. */
export function* checkDisplay(wall: ExaminedWall): Generator<Finding> {
  const { machine, config, boot } = wall;
  const { needs, whyCannotCarry } = driverOf(config.display);
  const wrongBus = boot && busObstacle(machine, boot, config);
  if (wrongBus) return yield problem("SPI bus", wrongBus.cause, wrongBus.fix);

  const obstacles = boot ? displayObstacles(machine, boot, config) : [];
  for (const { cause, fix } of obstacles) yield problem(needs.spi ? "SPI device" : "Data pin", cause, fix);
  if (needs.spi && obstacles.length === 0) yield* checkSpiDevice(wall, needs.spi.device);

  const chain = chainOf(config);
  const tooLong = whyCannotCarry(chain);
  if (tooLong) yield problem("Chain", "it is more than this driver can carry", tooLong);
  else if (needs.spi) yield checkBufsiz(wall, needs.spi.frameBytes(chain));
  if (needs.spi && boot) yield checkCoreClock(boot);
}

function* checkSpiDevice(wall: ExaminedWall, device: string): Generator<Finding> {
  const { machine, boot } = wall;
  if (machine.exists(device)) {
    yield ok("SPI device", `${device} is there`);
    yield checkAccess(wall, "SPI permissions", device, "spi");
    if (boot) yield checkDma(machine, boot, spiAddressOf(device).bus);
  } else {
    const fix = boot
      ? bootFix(boot, "config", spiLines(boot, device))
      : "Switch SPI on as this board's manual says.";
    yield problem("SPI device", `${device} does not exist`, fix);
  }
}

function checkDma(machine: Machine, boot: BootFiles, bus: number): Finding {
  const topic = "SPI DMA";
  const { isAsked, isGranted } = dmaOf(machine, bus);
  if (isGranted) return ok(topic, `the kernel gave SPI${bus} a channel`);
  return warning(
    topic,
    `the kernel gave SPI${bus} none, so the LEDs may flicker or show wrong colours`,
    isAsked
      ? `Its channels may have run out. Remove an overlay that uses them, such as a sound card's, from ${boot.pathOf("config")}, then reboot.`
      : "This system's device tree asks for none. Use Raspberry Pi OS, whose tree does, with no overlay that turns it off.",
  );
}

function checkBufsiz({ machine, config, boot }: ExaminedWall, frameBytes: number): Finding {
  const topic = "SPI buffer";
  const need = `a frame of ${chainOf(config).ledCount} LEDs needs ${frameBytes} bytes`;
  const live = machine.read("/sys/module/spidev/parameters/bufsiz");
  const bufsiz = Number(live ?? DEFAULT_BUFSIZ);
  const text = `${need}, and ${live === undefined ? "spidev, which is not loaded, defaults to" : "bufsiz is"} ${bufsiz}`;
  if (bufsiz >= frameBytes) return ok(topic, text);
  return problem(
    topic,
    text,
    boot
      ? bootFix(boot, "cmdline", bufsizLines(boot))
      : "Add spidev.bufsiz=65536 to the kernel's command line, then reboot.",
  );
}

function checkCoreClock(boot: BootFiles): Finding {
  const topic = "Core clock";
  const range = coreRangeOf(boot);
  if (!range) return ok(topic, "needs no setting on this board");
  const { minMhz, maxMhz } = range;
  const missing = coreClockLines(boot);
  if (missing.length === 0) return ok(topic, `config.txt holds it at ${maxMhz} MHz`);
  const text =
    minMhz === maxMhz
      ? `it is held at ${maxMhz} MHz, which is not a rate known to suit the LEDs`
      : `it runs from ${minMhz} to ${maxMhz} MHz, so the LEDs will flicker`;
  return problem(topic, text, bootFix(boot, "config", missing));
}

export function* checkAudio({ machine, config, boot }: ExaminedWall): Generator<Finding> {
  const { pwmGpio } = driverOf(config.display).needs;
  if (!boot || pwmGpio === undefined) return;
  const pin = `GPIO${pwmGpio}`;
  yield machine.read("/proc/asound/cards")?.includes("bcm2835 Headphones")
    ? problem(
        "Audio",
        `the headphone output uses the same PWM hardware as ${pin}`,
        bootFix(boot, "cmdline", audioLines(boot)),
      )
    : ok("Audio", `the headphone output is off, which leaves PWM to ${pin}`);
}

export function* checkPowerBudget({ config }: ExaminedWall): Generator<Finding> {
  const topic = "Power budget";
  const budget = powerBudgetOf(config);
  if (!budget || !driverOf(config.display).isHardware) return;
  const { ledCount, channels } = chainOf(config);
  const idleMilliamps = ledCount * budget.idleMilliamps;
  const whiteMilliamps = ledCount * channels * budget.channelMilliamps;
  const share = Math.min(1, (budget.maxMilliamps - idleMilliamps) / whiteMilliamps);
  const text = `${budget.maxMilliamps} mA for ${ledCount} LEDs: ${Math.ceil(idleMilliamps)} mA when dark, and ${(share * 100).toFixed(1)}% of full white`;

  if (share < SCANT_SHARE) {
    const enough = Math.ceil(idleMilliamps + whiteMilliamps * SCANT_SHARE);
    yield warning(
      topic,
      `${text}, which will look dim`,
      `If the supply and its wires can carry it, set max_milliamps = ${enough} or more under [power].`,
    );
  } else if (config.power.max_milliamps === undefined) {
    yield warning(
      topic,
      `${text}; that is only the default`,
      "Give the supply's rating in the page's Settings, or set max_milliamps under [power] to 80% of it.",
    );
  } else {
    yield ok(topic, text);
  }
}
