import { INSTALLED } from "../config/paths.ts";
import { type Machine, type Step, step } from "./machine.ts";
import { COMMAND, LAUNCHER, SERVICE, UDEV_RULES, UNIT, WS281X_DROP_IN } from "./places.ts";
import { isCodeFolderOurs, removeUnusedReleases } from "./release.ts";

/** Removes the program and its service. The config, the state and the user that owns the state all stay. */
export function planUninstall(machine: Machine): Step[] {
  const steps: Step[] = [];
  if (machine.exists(UNIT)) {
    steps.push(
      // First, while the code that blanks the wall is still there.
      step("Stop the service, which blanks the wall", () =>
        machine.mustRun("systemctl", "disable", "--now", SERVICE),
      ),
      step(`Remove ${UNIT}`, () => {
        machine.remove(WS281X_DROP_IN);
        machine.remove(UNIT);
        machine.mustRun("systemctl", "daemon-reload");
      }),
    );
  }
  if (machine.exists(UDEV_RULES)) steps.push(step(`Remove ${UDEV_RULES}`, () => machine.remove(UDEV_RULES)));
  if (machine.linkTarget(COMMAND) === machine.path(LAUNCHER)) {
    steps.push(step(`Remove ${COMMAND}`, () => machine.remove(COMMAND)));
  }
  if (isCodeFolderOurs(machine)) {
    steps.push(
      step(`Remove ${INSTALLED.code}`, () => {
        machine.remove(INSTALLED.code);
        removeUnusedReleases(machine);
      }),
    );
  }
  return steps;
}
