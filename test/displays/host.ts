import { fork } from "node:child_process";
import { once } from "node:events";
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { onTestFinished } from "vitest";
import type { Chain, Frame } from "../../src/render/frame.ts";
import { scratchFolder } from "../support/folders.ts";
import { displayOptions } from "./frames.ts";

export const NODE_MODULES = fileURLToPath(new URL("../../node_modules", import.meta.url));

/**
 * The drivers in a process and a process group of their own, laid out as in dist/.
 * @param packages the folder in which they find their addons
 */
export function startHost(env: object = {}, packages = NODE_MODULES) {
  const folder = scratchFolder();
  buildSync({
    absWorkingDir: fileURLToPath(new URL("../..", import.meta.url)),
    entryPoints: { host: "test/displays/host-main.ts", "ws281x-child": "src/displays/ws281x-child.ts" },
    outdir: folder,
    bundle: true,
    platform: "node",
    format: "esm",
  });
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  symlinkSync(packages, join(folder, "node_modules"));

  const child = fork(join(folder, "host.js"), {
    // The test runner's NODE_PATH would lead to the project's own packages.
    env: { ...process.env, NODE_PATH: "", ...env },
    execArgv: [],
    serialization: "advanced",
    detached: true,
  });
  const exited = once(child, "exit");
  async function kill() {
    child.kill("SIGKILL");
    await exited;
  }

  async function call(...message: unknown[]) {
    child.send(message);
    const [{ value, error }] = await once(child, "message");
    if (error !== undefined) throw new Error(error);
    return value;
  }
  onTestFinished(kill);

  return {
    pid: Number(child.pid),
    kill,
    async open(options: object, chain: Chain) {
      await call("open", displayOptions(options), chain);
      return { write: (frame: Frame) => call("write", frame), close: () => call("close") };
    },
  };
}
