import { accessSync, constants, existsSync } from "node:fs";
import { codeOf } from "../base/errors.ts";
import { INSTALLED, userStateDir } from "../config/paths.ts";

export interface FileFlags {
  readonly config?: string | undefined;
  readonly stateDir?: string | undefined;
}

/** The files that flags name, else the installed wall's, else those of a wall run by this user. */
export function locate({ config, stateDir }: FileFlags): {
  configPath: string | undefined;
  stateDir: string;
} {
  return {
    configPath: config ?? (existsSync(INSTALLED.config) ? INSTALLED.config : undefined),
    stateDir: stateDir ?? (existsSync(INSTALLED.state) ? INSTALLED.state : userStateDir(process.env)),
  };
}

/** The state folder, which must be this user's to enter if it exists. */
export function reachableStateDir(flags: FileFlags): string {
  const { stateDir } = locate(flags);
  try {
    accessSync(stateDir, constants.R_OK | constants.X_OK);
  } catch (error) {
    if (codeOf(error) === "EACCES")
      throw new Error(`${stateDir} belongs to another user. Run this with sudo.`);
  }
  return stateDir;
}
