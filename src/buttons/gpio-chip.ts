import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const SYSFS_GPIO = "/sys/class/gpio";

/** The chip behind the 40-pin header: up to Pi 3, Pi 4, and Pi 5. Its number moves between kernels. */
const HEADER_LABELS = ["pinctrl-bcm2835", "pinctrl-bcm2711", "pinctrl-rp1"];

export interface SysfsChip {
  label: string;
  /** What sysfs adds to a BCM number. */
  base: number;
}

export function findSysfsChip(sysfsFolder: string): SysfsChip | undefined {
  if (!existsSync(sysfsFolder)) return undefined;
  const read = (chip: string, file: string): string =>
    readFileSync(join(sysfsFolder, chip, file), "utf8").trim();
  return readdirSync(sysfsFolder)
    .filter((name) => name.startsWith("gpiochip"))
    .map((chip) => ({ label: read(chip, "label"), base: Number(read(chip, "base")) }))
    .find(({ label }) => HEADER_LABELS.includes(label));
}

/** Picks the header's chip from what `gpiodetect` prints. */
export function findDetectedChip(listing: string): { name: string; label: string } | undefined {
  return [...listing.matchAll(/^(gpiochip\d+) \[(.*)\]/gm)]
    .map(([, name, label]) => ({ name, label }))
    .find(({ label }) => HEADER_LABELS.includes(label));
}

export const NO_BUTTONS_HINT = 'On a machine with no buttons, set driver = "none" under [buttons].';
export const GPIO_GROUP_HINT =
  "Join the gpio group (sudo usermod -aG gpio $USER) and log in again. If that is not enough, run lifewall doctor.";
export const BUSY_PIN_HINT =
  "See what holds the pins with gpioinfo and stop it, or choose other pins under [buttons].";
