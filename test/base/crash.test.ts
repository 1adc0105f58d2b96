import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { logCrash } from "../../src/base/crash.ts";
import { lifewall, startDaemon } from "../support/daemon.ts";
import { scratchFile } from "../support/folders.ts";
import { recordingLog } from "../support/log.ts";

/** Node flags that run this code before the built command. */
const planting = (code: string) => ["--require", scratchFile("plant.cjs", code)];

/** The text of the source at the first frame that a log places in src/. */
function sourceAtTopOf(log: string) {
  const [, path, line, column] = /^\s+at .*?\b(src\/[\w/-]+\.ts):(\d+):(\d+)/m.exec(log);
  return readFileSync(path, "utf8")
    .split("\n")
    [line - 1].slice(column - 1);
}

test("a crash of the daemon logs the very place in the source, and no map is read before it", async () => {
  const nodeArgs = planting(`
    const fs = require("node:fs");
    const { readFileSync } = fs;
    fs.readFileSync = (path, ...rest) => {
      if (String(path).endsWith(".map")) console.log("read a map");
      return readFileSync(path, ...rest);
    };
    const now = performance.now.bind(performance);
    process.on("SIGUSR2", () => {
      performance.now = () => {
        performance.now = now;
        const error = new TypeError("planted");
        process.nextTick(() => { throw error; });
        return now();
      };
    });`);
  const daemon = await startDaemon({ nodeArgs });
  await daemon.state();
  expect(daemon.output()).not.toContain("read a map");

  expect(await daemon.stop("SIGUSR2")).toBe(1);
  expect(daemon.output()).toMatch(/unexpected error: planted.*\n.*TypeError in Lifewall \d.*Node v\d/);
  expect(daemon.output()).toContain("read a map");
  expect(daemon.output()).not.toContain("dist/main.js");
  expect(sourceAtTopOf(daemon.output())).toMatch(/^now\(\)/);
});

test("a slip in a short command logs its stack, and a refusal does not", () => {
  const NODE_OPTIONS = planting('process.stdout.write = () => { throw new RangeError("planted"); };').join(
    " ",
  );
  const slip = lifewall(["generate", "soup", "--size", "4x4"], { env: { NODE_OPTIONS } });
  expect(slip.status).toBe(1);
  expect(sourceAtTopOf(slip.stderr)).toMatch(/^write\(/);
  expect(lifewall(["inspect", "no-such-file"]).stderr).toMatch(/^[^\n]*no-such-file[^\n]*\n$/);
});

test("frames with no map stay as they are, and a message cannot pose as a frame", () => {
  const log = recordingLog();
  const error = new Error("bad\n    at forged (/guest.js:1:1)");
  error.stack = `Error: ${error.message}\n    at open (/no/map.js:3:4)\n    at async node:internal/main:5:6`;
  logCrash(log, "It broke", error);
  expect(log.lines).toEqual([
    "<3>It broke\n",
    expect.stringContaining("Error in Lifewall"),
    "<3>    at open (/no/map.js:3:4)\n",
    "<3>    at async node:internal/main:5:6\n",
  ]);
});
