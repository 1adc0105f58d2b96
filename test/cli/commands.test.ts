import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { lifewall, startDaemon } from "../support/daemon.ts";
import { scratchFile, scratchFolder } from "../support/folders.ts";

const GLIDER = ".*.\n..*\n***\n";
const words = (line: string) => line.split(" ");
const output = (line: string, input?: string) => lifewall(words(line), { input }).stdout;
const json = (line: string, input?: string) => JSON.parse(output(`${line} --json`, input));

test.each(words("run evolve generate inspect doctor install uninstall blank pin reset-settings"))(
  "%s has --help",
  (command) => {
    expect(lifewall([command, "--help"])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("Usage:"),
    });
  },
);

test("evolve prints the whole world, as rows or as JSON", () => {
  const line = "evolve - --size 5x4 --generations 4 --at top-left";
  expect(output(line, GLIDER)).toBe(".....\n..*..\n...*.\n.***.\n");
  expect(json(line, GLIDER)).toEqual({
    generation: 4,
    population: 5,
    rows: [".....", "..*..", "...*.", ".***."],
  });
});

test("a pattern's own rule applies, unless --rule overrides it", () => {
  const seeds = "x = 2, y = 1, rule = B2/S\n2o!";
  expect(json("evolve - --size 6x5 --generations 1", seeds).population).toBe(4);
  expect(json("evolve - --size 6x5 --generations 1 --rule B3/S23", seeds).population).toBe(0);
  expect(output("evolve - --size 3x1 --generations 1 --rule Expanding", "@@.")).toBe("@@.\n");
});

test("the largest outputs pipe whole from one command into the next", () => {
  const lattice = output("generate lattice --size 999x999");
  expect(json("evolve - --size 999x999 --generations 10", lattice).population).toBe(87_568);
  expect(output("generate lattice --size 4x3 --row-pitch 3 --column-pitch 2")).toBe(".*.*\n.*.*\n****\n");
});

test.each(["soup", "scouted"])("generate %s is the same for a seed, and new without one", (kind) => {
  const line = `generate ${kind} --size 8x8 --edges wrap`;
  expect(output(`${line} --seed 3`)).toBe(output(`${line} --seed 3`));
  expect(output(line)).not.toBe(output(line));
  expect(output(`${line} --density 1`)).toBe("********\n".repeat(8));
});

test.each(["soup", "scouted"])("generate %s takes a symmetry", (kind) => {
  const rows = output(`generate ${kind} --size 7x6 --symmetry four-fold --seed 1`).trim().split("\n");
  expect(rows.join("")).toContain("*");
  expect(rows.map((row) => [...row].reverse().join(""))).toEqual(rows);
  expect(rows.toReversed()).toEqual(rows);
});

test.each([
  ["soup --size 32x8 --symmetry pinwheel", "needs a square"],
  ["lattice --size 32x32 --symmetry mirror", "is for soups"],
  ["soup --size 8x8 --symmetry round", "half-turn"],
])("generate %s is refused", (line, cause) => {
  expect(lifewall(words(`generate ${line}`))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(cause),
  });
});

test("a world too large to scout gets a plain soup, and is told so", () => {
  const scouted = lifewall(words("generate scouted --size 100x100 --seed 1"));
  expect(scouted.stdout).toBe(output("generate soup --size 100x100 --seed 1"));
  expect(scouted.stderr).toContain("too large to scout");
});

test("inspect reports a pattern, and with a size its fate", () => {
  const report = { format: "stars", rule: "B3/S23", width: 3, height: 3, population: 5, notices: [] };
  expect(json("inspect -", `\n${GLIDER}`)).toEqual({ ...report, rows: [".*.", "..*", "***"] });
  expect(json("inspect - --size 16x16 --edges wrap", GLIDER).fate).toEqual({
    kind: "cycle",
    generation: 0,
    period: 64,
  });
  expect(output("inspect - --size 16x16 --at 0,0", GLIDER)).toContain("still from generation 55");
  expect(json("inspect - --size 4x4", "x = 0, y = 0\n!")).toMatchObject({
    population: 0,
    fate: { kind: "dies" },
  });
});

test("inspect lists what a pattern leaves, with names only under Life", () => {
  const [tee, line] = ["***\n.*.", "*".repeat(10)];
  expect(json("inspect - --size 16x16", tee).ash).toEqual([{ apgcode: "xp2_7", count: 4, name: "blinker" }]);
  expect(output("inspect - --size 30x20", line)).toContain("Leaves:     1 x pentadecathlon (xp15_4r4z4r4)");
  expect(json("inspect - --size 9x9 --rule HighLife", "***").ash).toEqual([{ apgcode: "xp2_7", count: 1 }]);
});

test("evolve --gif writes an animation, and still prints the world", () => {
  const path = join(scratchFolder(), "glider.gif");
  expect(json(`evolve - --size 8x6 --generations 8 --gif ${path}`, GLIDER).generation).toBe(8);
  const gif = readFileSync(path);
  expect([gif.toString("latin1", 0, 6), gif.readUInt16LE(6), gif.readUInt16LE(8)]).toEqual([
    "GIF89a",
    192,
    144,
  ]);
  // One second of generations, at 25 frames a second, and the last fade.
  // Three or four more let the tails go.
  expect(gif.toString("hex").match(/21f904..0400/g).length).toBeOneOf([32, 33, 34]);
});

test.each([
  ["", "Usage"],
  ["dance", "unknown command"],
  ["evolve - --generations 1", "--size"],
  ["evolve - --size 0x5 --generations 1", "from 1 to 1024"],
  ["evolve - --size 5x5 --generations 1.5", "whole number"],
  ["evolve - --size 5x5 --generations 1 --rule B0/S", "strobe"],
  ["evolve - --size 5x5 --generations 1 --at middle", "center, top-left or X,Y"],
  ["evolve - --size 2x2 --generations 1", /3x3.*2x2.*--fit=crop/],
  ["evolve missing.rle --size 5x5 --generations 1", "no such file"],
  ["evolve - --size 5x5 --generations 2401 --gif never.gif", "2400 generations"],
  ["inspect test", "it is a folder"],
  ["inspect /dev/zero", "over the limit of 4 MiB"],
  ["inspect - --edges wrap", "Add --size"],
  ["generate soup --size 5x5 --density 35", "from 0 to 1"],
  ["run --speed fast", "from 0.1 to 1000"],
  ["run --config package.json", "line 1"],
  ["run - --size 2x2", "3x3"],
  ["run --display spi --size 100x100", "power.max_milliamps"],
])("`lifewall %s` exits 2 with the cause, and no stack trace", (line, cause) => {
  const { status, stderr, stdout } = lifewall(words(line).filter(Boolean), { input: GLIDER });
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("a port that is taken exits 1 with the fix", async () => {
  const server = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const { status, stderr } = lifewall([
    "run",
    "--port",
    String(server.address().port),
    "--state-dir",
    scratchFolder(),
  ]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("choose another with --port")]);
});

test("with no GPIO, Life and the page run on and show the fault", async () => {
  const daemon = await startDaemon({ config: '[buttons]\ndriver = "gpiomon"', env: { PATH: "" } });
  await expect.poll(daemon.state).toMatchObject({ faults: [{ source: "buttons" }] });
  await expect.poll(async () => (await daemon.state()).generation).toBeGreaterThan(2);
  expect(await daemon.stop("SIGINT")).toBe(0);
});

test("pin --reset takes effect on a running wall, and reset-settings at its next start", async () => {
  const daemon = await startDaemon();
  const [oldPin, files] = [daemon.pin(), ["--state-dir", daemon.stateDir]];
  const { token } = (await daemon.post("/api/session", undefined, oldPin)).body;
  const newPin = lifewall(["pin", "--reset", ...files]).stdout.trim();
  const dim = async (pin: string) =>
    (await daemon.request("PATCH", "/api/settings", { brightness: 12 }, pin)).status;
  expect([await dim(oldPin), await dim(token), await dim(newPin)]).toEqual([401, 401, 200]);

  expect(lifewall(["reset-settings", ...files]).stdout).toMatch(/Cleared look\.brightness.*Restart it/s);
  await daemon.stop();
  expect((await (await startDaemon({ stateDir: daemon.stateDir })).state()).brightness).toBe(30);
});

test("a name in a pattern cannot drive the terminal", () => {
  const path = scratchFile("named.rle", "#N a\x1b[2Jb\nx = 1, y = 1, rule = B\x1b[2J\no!");
  const printed = [[], ["--rule", "Life"]].map((flags) => lifewall(["inspect", path, ...flags]));
  expect(printed.map(({ status }) => status)).toEqual([2, 0]);
  expect(printed.map(({ stdout, stderr }) => stdout + stderr).join("")).not.toContain("\x1b");
});
