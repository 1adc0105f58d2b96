import { createRequire } from "node:module";
import { codeOf, messageOf } from "./errors.ts";

export type AddonName = "spi-device" | "onoff" | "rpi-ws281x";

const BUILD_TOOLS = "Install a compiler (sudo apt install build-essential python3)";
const WHERE = "in the folder that Lifewall came from, and `sudo lifewall install` if it runs as a service";

/**
 * Loads an optional native package, or throws with what to install. Loading `rpi-ws281x` installs signal
 * handlers that exit, so a process that must stop in its own way leaves that to a child.
 */
export async function loadAddon<T>(name: AddonName): Promise<T> {
  try {
    // import() remembers a failure, so a retry would never see the package once it has been put right.
    return createRequire(import.meta.url)(name);
  } catch (error) {
    throw new Error(explain(name, error), { cause: error });
  }
}

function explain(name: AddonName, error: unknown): string {
  const message = messageOf(error);
  if (codeOf(error) === "MODULE_NOT_FOUND") {
    return `The ${name} package is not installed: npm leaves it out when it fails to compile. ${BUILD_TOOLS}, then run \`npm install --include=optional\` ${WHERE}.`;
  }
  if (message.includes("Could not locate the bindings file")) {
    return `The ${name} package is there but was never compiled, as happens with --ignore-scripts. ${BUILD_TOOLS}, then run \`npm rebuild --ignore-scripts=false\` ${WHERE}.`;
  }
  if (message.includes("NODE_MODULE_VERSION")) {
    return `The ${name} package was compiled for another version of Node than this one, ${process.version}. Run \`npm rebuild\` ${WHERE}.`;
  }
  return `The ${name} package does not load (${message.split("\n")[0]}). Run \`npm rebuild\` on this machine, ${WHERE}.`;
}
