// People put an overlay in memory over the root folder to spare the SD card. Saving then seems to work, but does not.
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";

export const OVERLAY = {
  source: "overlay",
  cause: "The overlay file system is on, so all that the wall saves is lost at the next boot",
  fix: "Run `sudo raspi-config nonint disable_overlayfs` and reboot, or mount a disk on the state folder.",
};

/** On the machine whose files are under `root`. A container's overlay writes to a disk, so it does not count. */
export function isOnMemoryOverlay(folder: string, root = "/"): boolean {
  const table = join(root, "proc/self/mounts");
  if (!existsSync(table)) return false;
  const mounts = readFileSync(table, "utf8").trim().split("\n").map(parseMount);
  // The deepest mount wins, and of two on one folder, the later.
  mounts.sort((a, b) => a.point.length - b.point.length);
  const mountOf = (path: string): Mount | undefined =>
    mounts.findLast(({ point }) => join(path, "/").startsWith(join(root, point, "/")));

  const path = join(root, folder);
  const writesTo = mountOf(existsSync(path) ? realpathSync(path) : path)?.upperDir;
  return writesTo !== undefined && mountOf(join(root, writesTo))?.type === "tmpfs";
}

interface Mount {
  point: string;
  type: string;
  /** Where an overlay keeps its changes. */
  upperDir: string | undefined;
}

function parseMount(line: string): Mount {
  const [, point, type, options] = line.split(" ");
  return { point, type, upperDir: /\bupperdir=([^,]+)/.exec(options)?.[1] };
}
