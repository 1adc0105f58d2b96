import type { Config } from "../../config/schema.ts";
import type { BootFile, BootFiles, BootLine } from "../boot-files.ts";
import type { Machine } from "../machine.ts";
import type { Build } from "../places.ts";

/** The wall being examined. */
export interface ExaminedWall {
  machine: Machine;
  config: Config;
  stateDir: string;
  /** The copy of Lifewall that runs this config. */
  build: Build;
  /** It runs as the installed service, and not as the person asking. */
  isService: boolean;
  /** Undefined on anything but a Raspberry Pi. */
  boot: BootFiles | undefined;
}

export interface Finding {
  topic: string;
  verdict: "ok" | "warning" | "problem";
  text: string;
  fix?: string;
}

export function ok(topic: string, text: string): Finding {
  return { topic, verdict: "ok", text };
}

export function warning(topic: string, text: string, fix: string): Finding {
  return { topic, verdict: "warning", text, fix };
}

export function problem(topic: string, text: string, fix: string): Finding {
  return { topic, verdict: "problem", text, fix };
}

/** The fix for something that only this boot file can change. It advises a reboot only where one can help. */
export function bootFix(boot: BootFiles, file: BootFile, missing: BootLine[]): string {
  if (missing.length > 0) {
    const shortcut = boot.whyCannotEdit(file)
      ? ""
      : " `sudo lifewall install --boot-config` makes the edit for you.";
    return [...boot.describe(missing), `Then reboot.${shortcut}`].join("\n");
  }
  if (boot.awaitsReboot(file)) return "The boot files already ask for this. Run: sudo reboot";
  const overlays = boot.valuesOf("dtoverlay").join(" ") || "none";
  const nextStep =
    file === "config"
      ? `Look in dmesg for the cause, and try it without each overlay (${overlays}).`
      : "If /proc/cmdline does not match that file, the Pi boots from another one.";
  return `${boot.pathOf(file)} asked for this at the last boot, so another will not help.\n${nextStep}`;
}
