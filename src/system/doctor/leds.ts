import { chainOf } from "../../config/chain.ts";
import { powerBudgetOf } from "../../config/power.ts";
import { isHardware } from "../../config/schema.ts";
import { MAX_SPI_FRAME_BYTES, spiFrameBytes, ws281xSpiFrameBytes } from "../../displays/spi-code.ts";
import type { BootFiles } from "../boot-files.ts";
import { audioLines, bufsizLines, coreClockLines, spiDeviceOf, spiLines, usesPwm } from "../boot-needs.ts";
import { bootFix, type Finding, ok, type Patient, problem, warning } from "./finding.ts";
import { checkAccess } from "./permissions.ts";

const DEFAULT_BUFSIZ = 4096;
/** With less than this share of full white to spend, the limiter dims even an ordinary soup. */
const SCANT_SHARE = 0.02;

export function* checkSpi(patient: Patient): Generator<Finding> {
  const { machine, config, boot } = patient;
  const device = spiDeviceOf(config.display);
  if (device === undefined) return;

  if (machine.exists(device)) {
    yield ok("SPI device", `${device} is there`);
    yield checkAccess(patient, "SPI permissions", device, "spi");
  } else {
    const fix = boot ? bootFix(boot, spiLines(boot, device)) : "Switch SPI on as this board's manual says.";
    yield problem("SPI device", `${device} does not exist`, fix);
  }
  yield checkBufsiz(patient);
  if (boot) yield checkCoreClock(boot);
}

function checkBufsiz({ machine, config, boot }: Patient): Finding {
  const topic = "SPI buffer";
  const chain = chainOf(config);
  const frameBytes = config.display.driver === "spi" ? spiFrameBytes(chain) : ws281xSpiFrameBytes(chain);
  const need = `a frame of ${chain.ledCount} LEDs needs ${frameBytes} bytes`;
  if (frameBytes > MAX_SPI_FRAME_BYTES) {
    const fix = 'Share the wall among WLED controllers, and set driver = "ddp" under [display].';
    return problem(topic, `${need}, and a Pi sends at most ${MAX_SPI_FRAME_BYTES}`, fix);
  }
  const live = machine.read("/sys/module/spidev/parameters/bufsiz");
  const bufsiz = Number(live ?? DEFAULT_BUFSIZ);
  const text = `${need}, and ${live === undefined ? "spidev, which is not loaded, defaults to" : "bufsiz is"} ${bufsiz}`;
  if (bufsiz >= frameBytes) return ok(topic, text);
  return problem(
    topic,
    text,
    boot
      ? bootFix(boot, bufsizLines(boot))
      : "Add spidev.bufsiz=65536 to the kernel's command line, then reboot.",
  );
}

function checkCoreClock(boot: BootFiles): Finding {
  const topic = "Core clock";
  if (!boot.board.coreMhz) return ok(topic, "needs no setting on this board");
  const missing = coreClockLines(boot);
  if (missing.length === 0) return ok(topic, "config.txt holds it steady");
  return problem(
    topic,
    "it is not held at a rate that suits the LEDs, so they will flicker",
    bootFix(boot, missing),
  );
}

export function* checkAudio({ machine, config, boot }: Patient): Generator<Finding> {
  if (!boot || !usesPwm(config.display)) return;
  const pin = `GPIO${config.display.gpio}`;
  yield machine.read("/proc/asound/cards")?.includes("bcm2835 Headphones")
    ? problem(
        "Audio",
        `the headphone output uses the same PWM hardware as ${pin}`,
        bootFix(boot, audioLines(boot)),
      )
    : ok("Audio", `the headphone output is off, which leaves PWM to ${pin}`);
}

export function* checkPowerBudget({ config }: Patient): Generator<Finding> {
  const topic = "Power budget";
  const budget = powerBudgetOf(config);
  if (!budget || !isHardware(config.display.driver)) return;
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
      "Set max_milliamps under [power] to 80% of the supply's rating.",
    );
  } else {
    yield ok(topic, text);
  }
}
