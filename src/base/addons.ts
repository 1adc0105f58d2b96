import { createRequire } from "node:module";
import { messageOf } from "./errors.ts";

export type AddonName = "spi-device" | "onoff" | "rpi-ws281x";

/** The fix for any addon that does not load. */
export const REBUILD_ADDONS =
  "Install Lifewall again. Its Debian package has the addons ready. Otherwise run `sudo apt install build-essential python3`, then `npm run build` in the clone (or `npm install` for the npm package), and its `install` command if the wall runs as a service.";

/**
 * Loads an optional native package, or throws with what to install. Loading `rpi-ws281x` installs signal
 * handlers that exit at once, so the daemon loads that one only in a child process.
 */
export function loadAddon<T>(name: AddonName): T {
  try {
    // import() remembers a failure, so a retry would never see the package once it has been put right.
    return createRequire(import.meta.url)(name);
  } catch (error) {
    throw new Error(`${explainAddonFailure(name, messageOf(error))} ${REBUILD_ADDONS}`, { cause: error });
  }
}

/** Says in plain words what the loader's message means. */
export function explainAddonFailure(name: string, message: string): string {
  if (message.startsWith("Cannot find module")) {
    return `${name} is not installed: npm leaves out an addon that it cannot compile.`;
  }
  if (message.includes("Could not locate the bindings file")) {
    return `${name} was never compiled, as happens with no compiler or with --ignore-scripts.`;
  }
  if (message.includes("NODE_MODULE_VERSION")) {
    return `${name} was compiled for another version of Node than this one, ${process.version}.`;
  }
  return `${name} does not load (${message.split("\n")[0] || "it crashed Node"}).`;
}
