import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { acquireLock, type Lock, LockHeld } from "../base/lock.ts";

/** Claims the state folder, which need not exist yet, so that two daemons never save over each other. */
export async function lockStateFolder(stateDir: string): Promise<Lock> {
  try {
    return await acquireLock(`The state folder ${canonical(resolve(stateDir))}`);
  } catch (error) {
    if (error instanceof LockHeld)
      error.message += " Or give this wall a folder of its own with --state-dir.";
    throw error;
  }
}

function canonical(path: string): string {
  if (existsSync(path) || dirname(path) === path) return realpathSync(path);
  return join(canonical(dirname(path)), basename(path));
}
