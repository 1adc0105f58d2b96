// Checks of Wi-Fi and the clock. The LEDs need neither, but the page and the night hours do.
import type { Machine } from "../machine.ts";
import { hasNetworkManager, hasWifi, NO_POWER_SAVING, WIFI_INTERFACE } from "../wifi.ts";
import { type ExaminedWall, type Finding, ok, warning } from "./finding.ts";

/** What Raspberry Pi OS and Debian have until someone chooses a zone. */
const UNCHOSEN_ZONES = ["Europe/London", "Etc/UTC", "UTC"];

export function* checkWifi({ machine, boot }: ExaminedWall): Generator<Finding> {
  if (!boot || !hasWifi(machine)) return;
  const topic = "Wi-Fi";
  // A Pi on a cable has no use for its radio.
  if (machine.read(`/sys/class/net/${WIFI_INTERFACE}/operstate`)?.trim() === "down") return;
  const { output } = machine.run("iw", ["dev", WIFI_INTERFACE, "get", "power_save"]);
  const state = /Power save: (on|off)/.exec(output)?.[1];
  if (state === "off") {
    yield ok(topic, "power saving is off");
  } else if (state === "on") {
    yield warning(
      topic,
      "power saving is on, which slows the page and hides the .local name",
      powerSavingFix(machine),
    );
  } else {
    const fix = "Run `sudo apt install iw`, then `sudo lifewall doctor`.";
    yield warning(topic, `power saving is unknown (${output.split("\n")[0]})`, fix);
  }
}

function powerSavingFix(machine: Machine): string {
  if (!hasNetworkManager(machine))
    return `Run at each boot: sudo iw dev ${WIFI_INTERFACE} set power_save off`;
  if (!machine.exists(NO_POWER_SAVING.path)) return "Run `sudo lifewall install --boot-config`, then reboot.";
  if (machine.changedSinceBoot(NO_POWER_SAVING.path)) return "It is already set to go off. Run: sudo reboot";
  return "The connection asks for it. Find its NAME with `nmcli connection`, run `sudo nmcli connection modify NAME wifi.powersave 2`, then reboot.";
}

export function* checkTime({ machine, config: { night } }: ExaminedWall): Generator<Finding> {
  if (night.mode === "none" && night.days_off.length === 0) return;
  const { output } = machine.run("timedatectl", ["show"]);
  const property = (name: string): string | undefined => new RegExp(`^${name}=(.*)$`, "m").exec(output)?.[1];
  const systemZone = property("Timezone");
  if (systemZone === undefined) {
    return yield warning(
      "Clock",
      `unknown (${output.split("\n")[0]})`,
      "Check the time and its zone with `date`.",
    );
  }

  const isSystemZone = night.time_zone === "system";
  yield isSystemZone && UNCHOSEN_ZONES.includes(systemZone)
    ? warning(
        "Time zone",
        `night hours follow ${systemZone}, which is what a new system has until its zone is set`,
        'Choose the zone in the page\'s Settings, or set time_zone under [night], such as "Europe/Berlin".',
      )
    : ok("Time zone", `night hours follow ${isSystemZone ? systemZone : night.time_zone}`);

  if (property("NTPSynchronized") === "yes") {
    yield ok("Clock", "synchronised over the network");
  } else {
    yield warning(
      "Clock",
      "it is not synchronised, so night may come at the wrong hour",
      "Give it the internet and run `sudo timedatectl set-ntp true`. With no internet, fit a real-time clock.",
    );
  }
}
