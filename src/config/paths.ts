// Which config file and which state folder a command works on.
import { accessSync, constants, existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { codeOf } from "../base/errors.ts";

export const INSTALLED = {
  code: "/opt/lifewall",
  config: "/etc/lifewall/config.toml",
  state: "/var/lib/lifewall",
} as const;

export interface FileFlags {
  readonly config?: string | undefined;
  readonly stateDir?: string | undefined;
}

export interface WallFiles {
  /** Undefined for the defaults alone. */
  readonly configPath: string | undefined;
  readonly stateDir: string;
}

/**
 * The files that flags name. The installed config always brings the installed state with it.
 * @param usualWall where a flag is missing, use the installed wall's files (if they exist) or this user's
 */
export function locateWall(
  { config, stateDir }: FileFlags,
  usualWall: "installed" | "user",
  installed: Record<"config" | "state", string> = INSTALLED,
): WallFiles {
  const isInstalledConfig = config !== undefined && isSameFile(config, installed.config);
  const isInstalled = usualWall === "installed" || isInstalledConfig;
  return {
    configPath:
      isInstalled && config === undefined && existsSync(installed.config) ? installed.config : config,
    stateDir: stateDir ?? (isInstalled && existsSync(installed.state) ? installed.state : userStateDir()),
  };
}

/** For `run`. Someone who may not enter the installed state folder can still try its config, on their own. */
export function locateWallToRun(flags: FileFlags, warn: (message: string) => void): WallFiles {
  const files = locateWall(flags, "user");
  if (flags.stateDir !== undefined || files.stateDir !== INSTALLED.state || mayEnter(files.stateDir))
    return files;
  const stateDir = userStateDir();
  warn(
    `Only sudo can open ${files.stateDir}, so this wall has a PIN and settings of its own, in ${stateDir}.`,
  );
  return { ...files, stateDir };
}

/** For the commands that look after a wall, which are no use without its state. */
export function locateWallToManage(flags: FileFlags): WallFiles {
  const files = locateWall(flags, "installed");
  if (!mayEnter(files.stateDir))
    throw new Error(`${files.stateDir} belongs to another user. Run this with sudo.`);
  return files;
}

/** True also of a folder that is yet to be made. */
export function mayEnter(folder: string): boolean {
  try {
    accessSync(folder, constants.R_OK | constants.X_OK);
    return true;
  } catch (error) {
    return codeOf(error) !== "EACCES";
  }
}

/** Where a wall that this user runs by hand keeps its state. */
function userStateDir(): string {
  // The XDG specification says to ignore a relative path.
  const stateHome = process.env.XDG_STATE_HOME ?? "";
  return join(isAbsolute(stateHome) ? stateHome : join(homedir(), ".local", "state"), "lifewall");
}

/** Not by real paths, since a config may come through a pipe, which has none. */
function isSameFile(a: string, b: string): boolean {
  if (!existsSync(a) || !existsSync(b)) return false;
  const [first, second] = [statSync(a), statSync(b)];
  return first.dev === second.dev && first.ino === second.ino;
}
