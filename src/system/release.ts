// /opt/lifewall is a link, so that one rename swaps the whole program. It points to a hidden release folder
// beside it, or to the Debian package's folder.
import {
  chmodSync,
  chownSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  statSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { REBUILD_ADDONS } from "../base/addons.ts";
import { INSTALLED } from "../config/paths.ts";
import { addonProblem, dependenciesOf, findPackage } from "./addons.ts";
import type { Machine, Outcome } from "./machine.ts";
import { type Build, INSTALLED_BUILD, PACKAGE_FOLDER, SERVICE } from "./places.ts";

const PARENT = dirname(INSTALLED.code);
const RELEASE_PREFIX = ".lifewall-";
const SHIPPED_FOLDERS = ["dist", "config", "systemd", "docs"];
const LAUNCHER_SCRIPT = `#!/bin/sh\nexec ${INSTALLED_BUILD.node} ${INSTALLED.code}/dist/cli.js "$@"\n`;

/** The system's Node keeps getting its updates. Any other, such as nvm's, may vanish or be hidden from the service. */
export function isSystemNode(node: string): boolean {
  return node.startsWith("/usr/");
}

/** Whether /opt/lifewall is a link that `install` made. */
export function isCodeFolderOurs(machine: Machine): boolean {
  const target = machine.linkTarget(INSTALLED.code);
  return target === machine.path(PACKAGE_FOLDER) || (target?.startsWith(RELEASE_PREFIX) ?? false);
}

export function isPackageInstalled(machine: Machine): boolean {
  return machine.exists(join(PACKAGE_FOLDER, "dist/cli.js"));
}

/** Proves that the Debian package runs with `addons`, and only then makes it the installed build. */
export function linkPackage(machine: Machine, addons: string[]): void {
  checkRelease(machine, machine.path(PACKAGE_FOLDER), addons);
  machine.link(INSTALLED.code, machine.path(PACKAGE_FOLDER));
}

/** Copies a build, proves that it runs with `addons`, and only then makes it the installed one. */
export function installRelease(machine: Machine, build: Build, addons: string[]): void {
  mkdirSync(machine.path(PARENT), { recursive: true });
  const name = basename(mkdtempSync(machine.path(join(PARENT, RELEASE_PREFIX))));
  const release = join(PARENT, name);
  try {
    copyBuild(machine, build, release);
    checkRelease(machine, machine.path(release), addons);
    // Otherwise a power cut could leave the link pointing at files that never reached the card.
    machine.mustRun("sync", "--file-system", machine.path(release));
  } catch (error) {
    machine.remove(release);
    throw error;
  }
  machine.link(INSTALLED.code, name);
}

/** Call it once the service has restarted: until then, the old process loads code from its own release. */
export function removeUnusedReleases(machine: Machine): void {
  const current = machine.linkTarget(INSTALLED.code);
  for (const name of readdirSync(machine.path(PARENT))) {
    if (name.startsWith(RELEASE_PREFIX) && name !== current) machine.remove(join(PARENT, name));
  }
}

function copyBuild(machine: Machine, build: Build, release: string): void {
  const from = machine.path(build.folder);
  const to = machine.path(release);
  chmodSync(to, 0o755);
  copyFile(join(from, "package.json"), join(to, "package.json"));
  for (const folder of SHIPPED_FOLDERS) copyFolder(join(from, folder), join(to, folder));
  copyDependencies(from, to, []);
  if (isSystemNode(build.node)) machine.link(join(release, "node"), machine.path(build.node));
  else copyFile(machine.path(build.node), join(to, "node"));
  machine.write(join(release, "bin/lifewall"), LAUNCHER_SCRIPT, 0o755);
}

/** Nests each dependency under its user, so that two versions of one package cannot collide. */
function copyDependencies(from: string, to: string, ancestors: string[]): void {
  for (const name of dependenciesOf(from)) {
    const found = findPackage(name, from);
    // A missing addon matters only if the config needs it, and then checkRelease says so.
    if (found === undefined || ancestors.includes(found)) continue;
    const copy = join(to, "node_modules", name);
    copyFolder(found, copy);
    copyDependencies(found, copy, [...ancestors, found]);
  }
}

function copyFolder(from: string, to: string): void {
  if (!existsSync(from))
    throw new Error(`${from} is missing. Install from a whole clone, after npm run build.`);
  mkdirSync(to, { recursive: true });
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [source, copy] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isFile()) copyFile(source, copy);
    else if (entry.isDirectory() && entry.name !== "node_modules") copyFolder(source, copy);
  }
}

/** A copy keeps its original's mode, and on some Nodes its owner, who could then change what root runs. */
function copyFile(from: string, to: string): void {
  copyFileSync(from, to);
  const { uid, gid } = statSync(dirname(to));
  chownSync(to, uid, gid);
  chmodSync(to, statSync(from).mode & 0o100 ? 0o755 : 0o644);
}

function checkRelease(machine: Machine, folder: string, addons: string[]): void {
  const node = join(folder, "node");
  const runAsService = (command: string, args: string[]): Outcome =>
    machine.run("runuser", ["-u", SERVICE, "--", command, ...args]);

  const { ok, output } = runAsService(node, [join(folder, "dist/cli.js"), "--help"]);
  if (!ok) {
    throw new Error(
      `The copy does not run as the user ${SERVICE} (${output}). Run npm run build with Node 20.19 or later, then install again.`,
    );
  }
  for (const name of addons) {
    const problem = addonProblem(runAsService, node, folder, name);
    if (problem !== undefined) throw new Error(`${problem} ${REBUILD_ADDONS}`);
  }
}
