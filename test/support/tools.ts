import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import type { TestContext } from "vitest";

export function findOnPath(command: string) {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, command))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}

/** Skips the test for want of something. CI must have everything, so there it fails instead. */
export function lacking(context: TestContext, remedy: string): never {
  if (process.env.CI === "true") throw new Error(`This test cannot run: ${remedy}`);
  return context.skip(remedy);
}

/** The path of a system tool that the test needs. */
export function needTool(context: TestContext, command: string, debianPackage = command) {
  return findOnPath(command) ?? lacking(context, `install ${command} (apt-get install ${debianPackage})`);
}
