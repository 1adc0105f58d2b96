import { type FileFlags, INSTALLED } from "../config/paths.ts";
import { isPackageInstalled } from "../system/release.ts";
import { carryOut, thisMachine } from "../system/this-machine.ts";
import { planUninstall } from "../system/uninstall.ts";

export async function uninstall(options: FileFlags & { dryRun?: boolean }): Promise<void> {
  const steps = planUninstall(thisMachine());
  if (steps.length === 0) {
    console.log("Lifewall is not installed, so there is nothing to remove.");
    return;
  }
  await carryOut(steps, options.dryRun ?? false);
  const data = `${options.config ?? INSTALLED.config}, ${options.stateDir ?? INSTALLED.state}`;
  console.log(`\nThese stay: ${data}, the lifewall user, and any lines added to the boot files.`);
  // dpkg sets this while it is removing the package itself.
  if (isPackageInstalled(thisMachine()) && !process.env.DPKG_MAINTSCRIPT_NAME) {
    console.log(
      "So does the Debian package, whose next upgrade would start the wall again. Run: sudo apt remove lifewall",
    );
  }
}
