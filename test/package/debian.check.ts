// The package for a Pi, on Debian 13's own arm64 Node under qemu-user. test/system/ installs the amd64 one.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { GRB_PICTURE, PICTURE, WIRED_PICTURE, wallConfig } from "../displays/wall.ts";
import { decodeWithSigrok, fakePi, replay } from "../rig/spi/rig.ts";
import { scratchFile, scratchFolder } from "../support/folders.ts";
import { findOnPath, needTool } from "../support/tools.ts";
import { freshClone, run, start } from "./newcomer.ts";

const BUILD_SCRIPT = "src/system/debian/build.sh";

test("a fresh clone makes a sound arm64 package, whose addons load and light an uploaded picture", async (context) => {
  needTool(context, "mmdebstrap");
  needTool(context, "aarch64-linux-gnu-g++", "g++-aarch64-linux-gnu");
  needTool(context, "qemu-aarch64-static", "qemu-user-static");
  needTool(context, "lintian");
  needTool(context, "sigrok-cli");

  const [clone, out, unpacked] = [freshClone(), join(scratchFolder(), "new folder"), scratchFolder()];
  run(clone, "npm", "run", "deb", "--", "--arch", "arm64", "--out", out);
  const deb = join(out, `lifewall_${manifest.version}_arm64.deb`);
  expect(statSync(deb).size).toBeLessThan(3_000_000);
  expect(run(out, "lintian", "--fail-on", "none", "--show-overrides", deb)).not.toMatch(/^[EO]: /m);

  run(out, "dpkg-deb", "--extract", deb, unpacked);
  const code = join(unpacked, "usr/lib/lifewall");
  expect(readdirSync(join(code, "dist"))).toEqual(expect.arrayContaining(["main.js.map", "worker.js.map"]));
  const copyright = readFileSync(join(unpacked, "usr/share/doc/lifewall/copyright"), "utf8");
  const libraries = readFileSync(join(code, "dist/libraries.txt"), "utf8").trim().split("\n");
  for (const name of [...libraries, "express", "nan", ...readdirSync(join(code, "node_modules"))]) {
    expect(copyright).toContain(`== ${name}`);
  }

  const root = run(".", "bash", "src/system/debian/node-root.sh", "arm64").trim();
  const pi = fakePi(context, { compiler: "aarch64-linux-gnu-gcc" });
  const fakes = Object.entries(pi.env).flatMap(([name, value]) => ["-E", `${name}=${value}`]);
  const node = ["qemu-aarch64-static", "-L", root, ...fakes, join(root, "usr/bin/node")];
  const addonsLoaded = `
    for (const name of ["onoff", "spi-device", "rpi-ws281x"]) require(name);
    Object.keys(require.cache).filter((file) => file.endsWith(".node")).map((file) => path.basename(file)).join()`;
  expect(run(code, ...node, "-p", addonsLoaded).trim()).toBe("epoll.node,spi.node,rpi-ws281x.node");

  const display = { driver: "spi", spi_device: "/dev/spidev7.4", refresh_seconds: 0 };
  const keys = Object.fromEntries(Object.entries(display).map(([key, value]) => [`display.${key}`, value]));
  const config = scratchFile("wall.toml", wallConfig(keys));
  const wall = await start(code, [...node, "dist/cli.js", "run", "--paused", "--config", config]);
  // Reading a pattern has a time limit, which an emulated worker can miss while it starts.
  const upload = async () => (await wall.post("/api/pattern", PICTURE.join("\n"))).body;
  await expect.poll(upload, { timeout: 300_000, interval: 1000 }).toMatchObject({ generation: 0 });
  await expect.poll(pi.shown, { timeout: 120_000 }).toEqual(GRB_PICTURE);
  expect(replay(pi.transfers().map(decodeWithSigrok))).toEqual(
    [...WIRED_PICTURE].map((led) => (led === "*" ? "#00ff00" : "#000000")),
  );
});

test.each([
  [["--arch", "armhf"], /no package for armhf.*arm64/],
  [["--out"], /--out needs a value/],
  [["arm64"], /arm64 is not a flag/],
])("npm run deb -- %j is refused", (args, message) => {
  expect(spawnSync("bash", [BUILD_SCRIPT, ...args], { encoding: "utf8" })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
});

test("missing tools are named, with their packages", (context) => {
  needTool(context, "dpkg");
  const PATH = scratchFolder();
  for (const tool of ["bash", "dirname", "readlink", "dpkg", "dpkg-deb", "make", "python3"]) {
    symlinkSync(findOnPath(tool), join(PATH, tool));
  }
  symlinkSync(findOnPath("true"), join(PATH, "node-gyp"));
  expect(
    spawnSync("bash", [BUILD_SCRIPT, "--arch=arm64"], { env: { PATH }, encoding: "utf8" }),
  ).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(
      /aarch64-linux-gnu-g\+\+ mmdebstrap\. Run: sudo apt install g\+\+\S* mmdebstrap/,
    ),
  });
});
