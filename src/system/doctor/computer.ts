import { REBUILD_ADDONS } from "../../base/addons.ts";
import { driverOf } from "../../displays/drivers.ts";
import { isOnMemoryOverlay, OVERLAY } from "../../storage/overlay.ts";
import { addonProblem, addonsNeededBy } from "../addons.ts";
import { isPi5, USE_SPI_ON_PI_5 } from "../board.ts";
import { SERVICE, WS281X_DROP_IN } from "../places.ts";
import { type ExaminedWall, type Finding, ok, problem, warning } from "./finding.ts";

/** Bits of `vcgencmd get_throttled`. */
const LOW_VOLTAGE_NOW = 1 << 0;
const LOW_VOLTAGE_SINCE_BOOT = 1 << 16;

export function* checkBoard({ config, boot }: ExaminedWall): Generator<Finding> {
  const needsOlderPi = driverOf(config.display).needs.rawChipAccess;
  if (!boot) {
    const text = "not a Raspberry Pi";
    yield needsOlderPi
      ? problem("Board", `${text}, which ws281x needs`, 'Set driver = "spi", "ddp" or "sim" under [display].')
      : ok("Board", text);
  } else if (needsOlderPi && isPi5(boot.board)) {
    yield problem("Board", `${boot.board.model}, on which ws281x cannot work`, USE_SPI_ON_PI_5);
  } else {
    yield ok("Board", boot.board.model);
  }
}

export function* checkOverlay({ machine, stateDir }: ExaminedWall): Generator<Finding> {
  if (isOnMemoryOverlay(stateDir, machine.path("/"))) yield problem("Saving", OVERLAY.cause, OVERLAY.fix);
}

export function* checkAddons({ machine, config, build }: ExaminedWall): Generator<Finding> {
  for (const name of addonsNeededBy(config)) {
    const why = addonProblem(machine.run, machine.path(build.node), machine.path(build.folder), name);
    yield why === undefined ? ok("Addon", `${name} loads`) : problem("Addon", why, REBUILD_ADDONS);
  }
}

export function* checkVoltage({ machine, boot }: ExaminedWall): Generator<Finding> {
  if (!boot) return;
  const topic = "Voltage";
  const { output } = machine.run("vcgencmd", ["get_throttled"]);
  const flags = Number(/throttled=(0x[0-9a-f]+)/i.exec(output)?.[1]);
  const fix = "Give the Pi a supply of its own, on a short thick cable. Never feed LEDs from its 5 V pins.";
  if (Number.isNaN(flags)) {
    yield warning(
      topic,
      `unknown (${output.split("\n")[0]})`,
      "Run `sudo apt install raspi-utils`, then `sudo lifewall doctor`.",
    );
  } else if (flags & LOW_VOLTAGE_NOW) {
    yield problem(topic, "the Pi's supply is too low now", fix);
  } else if (flags & LOW_VOLTAGE_SINCE_BOOT) {
    yield warning(topic, "the Pi's supply has dipped since it booted", fix);
  } else {
    yield ok(topic, "no under-voltage since the Pi booted");
  }
}

export function* checkService({ machine, config, isService }: ExaminedWall): Generator<Finding> {
  if (!isService) return;
  const topic = "Service";
  const needsRoot = driverOf(config.display).needs.rawChipAccess ?? false;
  const state = machine.run("systemctl", ["is-active", SERVICE]);
  if (needsRoot !== machine.exists(WS281X_DROP_IN)) {
    const text = needsRoot
      ? "it does not run as root, which ws281x needs"
      : "it still runs as root, which only ws281x needs";
    yield problem(topic, text, "Run: sudo lifewall install");
  } else if (!state.ok) {
    yield problem(
      topic,
      `it is ${state.output}`,
      `Read \`journalctl -u ${SERVICE} -n 20\`, then run: sudo systemctl restart ${SERVICE}`,
    );
  } else if (!machine.run("systemctl", ["is-enabled", SERVICE]).ok) {
    yield problem(
      topic,
      "it is running, but will not start at boot",
      `Run: sudo systemctl enable ${SERVICE}`,
    );
  } else {
    yield ok(topic, "running, and starts at boot");
  }
}
