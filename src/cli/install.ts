import { resolve } from "node:path";
import { pageAddress } from "../base/address.ts";
import { type FileFlags, INSTALLED } from "../config/paths.ts";
import { planInstall } from "../system/install.ts";
import { carryOut, thisBuild, thisMachine } from "../system/this-machine.ts";
import { ensurePin } from "./pin.ts";

export async function install(
  options: FileFlags & { bootConfig?: boolean; dryRun?: boolean },
): Promise<void> {
  const { config, steps, advice } = planInstall(thisMachine(), {
    build: thisBuild(),
    configPath: options.config && resolve(options.config),
    stateDir: options.stateDir && resolve(options.stateDir),
    editsBootFiles: options.bootConfig,
  });
  await carryOut(steps, options.dryRun ?? false);

  const address = pageAddress(config.web.host, config.web.port);
  if (options.dryRun) {
    console.log(`\nThe page would be at ${address}`);
  } else {
    console.log(`\nThe page is at ${address}, and the owner's PIN is ${await ensurePin(INSTALLED.state)}`);
    console.log("Sign in there to set up a new wall. If it stays dark, run: sudo lifewall doctor");
  }
  if (advice.length > 0) console.log(`\n${advice.join("\n")}`);
}
