import { INSTALLED } from "../config/paths.ts";
import { carryOut, thisMachine } from "../system/this-machine.ts";
import { planUninstall } from "../system/uninstall.ts";

export async function uninstall(options: {
  config?: string;
  stateDir?: string;
  dryRun?: boolean;
}): Promise<void> {
  const steps = planUninstall(thisMachine());
  if (steps.length === 0) {
    console.log("Lifewall is not installed, so there is nothing to remove.");
    return;
  }
  await carryOut(steps, options.dryRun ?? false);
  const data = `${options.config ?? INSTALLED.config}, ${options.stateDir ?? INSTALLED.state}`;
  console.log(`\nThese stay: ${data}, the lifewall user, and any lines added to the boot files.`);
}
