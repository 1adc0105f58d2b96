import { findSysfsChip, SYSFS_GPIO } from "../../buttons/gpio-chip.ts";
import { relayOf } from "../../config/chain.ts";
import { LAST_PULLED_UP_PIN, relayLines } from "../boot-needs.ts";
import { bootFix, type ExaminedWall, type Finding, ok, problem, warning } from "./finding.ts";
import { checkAccess } from "./permissions.ts";

const RELAY = "Relay";

export function* checkRelay(wall: ExaminedWall): Generator<Finding> {
  const { machine, config, boot } = wall;
  const relay = relayOf(config);
  if (!relay) return;
  const { pin, isActiveLow } = relay;
  if (findSysfsChip(machine.path(SYSFS_GPIO))) {
    yield checkAccess(wall, "Relay permissions", `${SYSFS_GPIO}/export`, "gpio");
  } else {
    const fix =
      "Use a Pi whose kernel has sysfs GPIO, as Raspberry Pi OS does, or remove relay_pin under [power].";
    yield problem(RELAY, `there is no Raspberry Pi chip in ${SYSFS_GPIO}`, fix);
  }
  if (!boot) return;

  const missing = relayLines(boot, config);
  const startsPulledUp = pin <= LAST_PULLED_UP_PIN;
  if (missing.length > 0) {
    yield warning(RELAY, "nothing holds it open until Lifewall starts", bootFix(boot, "config", missing));
  } else if (startsPulledUp !== isActiveLow) {
    yield warning(
      RELAY,
      `GPIO${pin} is pulled ${startsPulledUp ? "up" : "down"} at power-on, which may close it for a few seconds`,
      `Move it to a free pin ${isActiveLow ? "up to" : "above"} GPIO${LAST_PULLED_UP_PIN}, or fit a 10 kΩ resistor from GPIO${pin} to ${isActiveLow ? "3.3 V" : "ground"}.`,
    );
  } else {
    yield ok(RELAY, `GPIO${pin} holds it open from power-on`);
  }
}
