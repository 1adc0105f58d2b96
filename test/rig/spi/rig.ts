import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { constants } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { TestContext } from "vitest";
import { scratchFolder } from "../../support/folders.ts";
import { lacking, needTool } from "../../support/tools.ts";
import { ledBytesOf, replay, type Transfer } from "./wire.ts";

export { decodeWithSigrok, ledBytesOf, pulsesOf, replay, type Transfer } from "./wire.ts";

/** Revision codes, as in /proc/cpuinfo. */
const BOARDS = { "Zero 2 W": "902120", "Pi 5": "d04170" };
const ADDON_FILES = ["spi-device/build/Release/spi.node", "rpi-ws281x/build/Release/rpi-ws281x.node"];
const pathOf = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

export interface FakePiOptions {
  board?: keyof typeof BOARDS;
  /** The kernel's limit on a transfer. */
  bufsiz?: number;
  /** Leaves the limit out of /sys, so that only a failed transfer reveals it. */
  hideBufsiz?: boolean;
  /** The text of /proc/asound/cards. */
  soundCards?: string;
  /** A cross-compiler, for a Node of another architecture. */
  compiler?: string;
}

export type FakePi = ReturnType<typeof buildFakePi>;

/** A Pi for one test. Whatever runs with its `env` finds the fake board and the fake SPI devices. */
export function fakePi(context: TestContext, options: FakePiOptions = {}) {
  if (process.platform !== "linux") lacking(context, "the fake Pi needs Linux");
  needTool(context, "gcc", "build-essential");
  if (!ADDON_FILES.every((file) => existsSync(pathOf(`../../../node_modules/${file}`)))) {
    lacking(context, "compile the LED addons (apt-get install build-essential python3, then npm run build)");
  }
  return buildFakePi(scratchFolder(), options);
}

/** Kept between tests and runs, under the hash of its source. */
function compiled(name: string, compiler: string) {
  const source = pathOf(`${name}.c`);
  const hash = createHash("sha256").update(readFileSync(source)).digest("hex").slice(0, 16);
  const library = pathOf(`../../../node_modules/.cache/lifewall/${name}-${compiler}-${hash}.so`);
  if (existsSync(library)) return library;
  mkdirSync(dirname(library), { recursive: true });
  // Another test may be compiling it too.
  const draft = `${library}.${process.pid}`;
  execFileSync(compiler, ["-shared", "-fPIC", "-O2", "-Wall", "-o", draft, source, "-ldl"]);
  renameSync(draft, library);
  return library;
}

function buildFakePi(folder: string, options: FakePiOptions = {}) {
  const { board = "Zero 2 W", bufsiz = 4096, hideBufsiz = false, soundCards, compiler = "gcc" } = options;
  const file = (name: string) => join(folder, name);

  const libraries = ["fake-board", "fake-spidev"].map((name) => compiled(name, compiler));

  writeFileSync(file("cpuinfo"), `Revision : ${BOARDS[board]}\n`);
  writeFileSync(file("linux,revision"), Buffer.from(BOARDS[board].padStart(8, "0"), "hex"));
  // Mapped at the registers' physical address. The file is sparse, so it takes no room.
  writeFileSync(file("gpiomem"), "");
  truncateSync(file("gpiomem"), 2 ** 32);
  writeFileSync(file("transfers"), "");
  writeFileSync(file("transfer-limit"), `${bufsiz}\n`);
  if (!hideBufsiz) writeFileSync(file("bufsiz"), `${bufsiz}\n`);
  if (soundCards !== undefined) writeFileSync(file("cards"), soundCards);

  function transfers(): Transfer[] {
    // The last piece is empty, or a line that is still being written.
    const lines = readFileSync(file("transfers"), "latin1").split("\n").slice(0, -1);
    return lines.map((line) => {
      const [atNs, hz, hex] = line.split(" ");
      return { atMs: Number(atNs) / 1e6, hz: Number(hz), bytes: Buffer.from(hex, "hex") };
    });
  }

  return {
    env: { LD_PRELOAD: libraries.join(" "), FAKE_PI: folder },
    transfers,
    /** The colour bytes of each transfer. */
    frames: () => transfers().map(ledBytesOf),
    /** The colour bytes that the chain holds now. */
    shown: () => replay(transfers().map(ledBytesOf)),
    /** Makes every such call fail, until `mend`. */
    fail(call: "open" | "transfer", code: keyof typeof constants.errno) {
      writeFileSync(file(`${call}-errno`), String(constants.errno[code]));
    },
    mend() {
      for (const call of ["open", "transfer"]) rmSync(file(`${call}-errno`), { force: true });
    },
  };
}
