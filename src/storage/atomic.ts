import { existsSync } from "node:fs";
import { lchown, link, mkdir, open, rename, rm, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { codeOf } from "../base/errors.ts";

/**
 * Whenever the power goes, `path` holds the old text or the new. Once this resolves, it holds the new.
 * @param isExclusive never replaces an existing file. It is for a file that two processes may create at once.
 */
export async function writeAtomically(path: string, text: string, isExclusive = false): Promise<void> {
  const folder = dirname(path);
  // One name for each file, so that cut-off saves leave one stray file and never a heap of them.
  const temporary = isExclusive ? `${path}.${crypto.randomUUID()}.tmp` : `${path}.tmp`;
  await makeFolder(folder);
  try {
    await rm(temporary, { force: true });
    const file = await open(temporary, "wx", 0o600);
    try {
      await file.writeFile(text);
      await giveToFolderOwner(temporary);
      await file.sync();
    } finally {
      await file.close();
    }
    await (isExclusive ? link : rename)(temporary, path).catch((error) => {
      if (!(isExclusive && codeOf(error) === "EEXIST" && existsSync(path))) throw error;
    });
  } finally {
    await rm(temporary, { force: true });
  }
  await syncFolder(folder);
}

export async function removeDurably(path: string): Promise<void> {
  await rm(path, { force: true });
  await syncFolder(dirname(path));
}

export async function makeFolder(path: string): Promise<void> {
  if (existsSync(path)) return;
  await makeFolder(dirname(path));
  // Recursive, so that it is no error if another process has just made it.
  await mkdir(path, { recursive: true, mode: 0o700 });
  await giveToFolderOwner(path);
  await syncFolder(dirname(path));
}

/** A command run with sudo must leave files and folders that the service can still use. */
async function giveToFolderOwner(path: string): Promise<void> {
  const { uid, gid } = await stat(dirname(path));
  if (process.getuid?.() === 0 && uid !== 0) await lchown(path, uid, gid);
}

/** A rename or removal is not on the card until its folder is. Windows cannot open a folder to sync it. */
export async function syncFolder(path: string): Promise<void> {
  if (process.platform === "win32") return;
  const folder = await open(path, "r");
  try {
    await folder.sync();
  } finally {
    await folder.close();
  }
}
