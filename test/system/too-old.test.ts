// A Node or a board that is too old gets one sentence, before anything else can fail.
import { spawnSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { transformSync } from "esbuild";
import { expect, test } from "vitest";
import { CLI } from "../support/daemon.ts";
import { scratchFile } from "../support/folders.ts";

const after = (disguise) => ({
  encoding: "utf8",
  env: { ...process.env, NODE_OPTIONS: `--require ${scratchFile("disguise.cjs", disguise)}` },
});
const asNode = (version) =>
  after(`Object.defineProperty(process.versions, "node", { value: "${version}" });`);
const refusal = (pattern) => ({ status: 1, stdout: "", stderr: expect.stringMatching(pattern) });

test.each(["8.17.0", "18.20.4", "20.9.0", "20.18.3"])("Node %s is told what to install", (version) => {
  expect(spawnSync(process.execPath, [CLI, "--version"], asNode(version))).toMatchObject(
    refusal(`^Lifewall needs Node 20.19 or later, not ${version}: install .*\n$`),
  );
});

test.each(["20.19.0", "22.0.0", "100.0.0"])("Node %s runs it", (version) => {
  expect(spawnSync(process.execPath, [CLI, "--version"], asNode(version)).status).toBe(0);
});

test("the command's first file has no syntax newer than ES2015", () => {
  const [old, latest] = ["es2015", "esnext"].map(
    (target) => transformSync(readFileSync(CLI), { target }).code,
  );
  expect(old).toBe(latest);
});

test("each script that an owner runs checks Node first", () => {
  const { build, prepare, prestart, deb } = JSON.parse(readFileSync("package.json", "utf8")).scripts;
  for (const script of [build, prepare, prestart, deb])
    expect(script).toMatch(/^node src\/cli\/check-node\.cjs && /);
});

test("a build on ARMv6 is told which boards will do", () => {
  const asZeroW = after('require("node:os").machine = () => "armv6l";');
  // A copy, so that a build that went ahead could not empty the dist/ that other tests use.
  const build = scratchFile("build.mjs", readFileSync("build.mjs", "utf8"));
  for (const name of ["package.json", "package-lock.json"]) copyFileSync(name, join(dirname(build), name));
  expect(spawnSync(process.execPath, [build, "--addons=skip"], asZeroW)).toMatchObject(
    refusal(/^Lifewall cannot be built on a Zero W.*Zero 2 W.*\n$/),
  );
});
