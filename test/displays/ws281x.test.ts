// The locks on GPIO10 and GPIO18 are machine-wide, so every test that takes one is in this file.
import { readFileSync } from "node:fs";
import { expect, type TestContext, test } from "vitest";
import { ws281xSpiFrameBytes } from "../../src/displays/spi-code.ts";
import { decodeWithSigrok, type FakePiOptions, fakePi } from "../rig/spi/rig.ts";
import { startDaemon } from "../support/daemon.ts";
import { scratchFolder } from "../support/folders.ts";
import { needTool } from "../support/tools.ts";
import { displayContract } from "./contract.ts";
import { changing, rgb, wholeFrame } from "./frames.ts";
import { startHost } from "./host.ts";
import { BLACK_WALL, GRB_PICTURE, PICTURE, WIRED_PICTURE, wallConfig } from "./wall.ts";

const ON_SPI = { driver: "ws281x", gpio: 10 };
const ON_PWM = { driver: "ws281x", gpio: 18 };
const chain = rgb(4);
const lit = wholeFrame(chain);

const childrenOf = (pid: number) =>
  readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean).map(Number);

function isRunning(pid: number) {
  try {
    return !/^State:\s+Z/m.test(readFileSync(`/proc/${pid}/status`, "utf8"));
  } catch {
    return false;
  }
}

const hostOn = (context: TestContext, options?: FakePiOptions) => startHost(fakePi(context, options).env);

async function litWall(context: TestContext) {
  const pi = fakePi(context);
  const host = startHost(pi.env);
  const display = await host.open(ON_SPI, chain);
  await display.write(lit);
  const [childPid] = childrenOf(host.pid);
  expect(isRunning(childPid)).toBe(true);
  return { pi, host, display, childPid };
}

displayContract((context, chain) => {
  const pi = fakePi(context, { bufsiz: 65_536 });
  const host = startHost(pi.env);
  return { open: () => host.open(ON_SPI, chain), shown: pi.shown };
});

test("only changed LEDs are updated, and the library sends the whole chain", async (context) => {
  const { pi, display } = await litWall(context);
  await display.write({ bytes: new Uint8Array(12), changed: Int32Array.of(0) });
  expect(pi.frames()).toEqual([lit.bytes, lit.bytes.slice().fill(0, 0, 3)]);
});

test("the size checked against bufsiz is the size that the library sends", async (context) => {
  const pi = fakePi(context);
  const host = startHost(pi.env);
  for (const fitting of [rgb(338), rgb(339), { ledCount: 339, channels: 4 }]) {
    const display = await host.open(ON_SPI, fitting);
    await display.write(wholeFrame(fitting));
    await display.close();
    expect(pi.transfers().at(-1)?.bytes.length).toBe(ws281xSpiFrameBytes(fitting));
  }
  await expect(host.open(ON_SPI, rgb(340))).rejects.toThrow(/4104 bytes.*spidev\.bufsiz=65536/);
});

test("a send that the library only complains of is a rejected write", async (context) => {
  const { pi, display } = await litWall(context);
  pi.fail("transfer", "EIO");
  await expect(display.write(lit)).rejects.toThrow(/could not send.*spidev\.bufsiz/);
});

test("a child that dies is a rejected write", async (context) => {
  const { display, childPid } = await litWall(context);
  process.kill(childPid, "SIGKILL");
  await expect(display.write(lit)).rejects.toThrow("its process ended with SIGKILL");
  await display.close();
});

test("a child that hangs is a rejected write, and closing ends it", async (context) => {
  const { display, childPid } = await litWall(context);
  process.kill(childPid, "SIGSTOP");
  await expect(display.write(lit)).rejects.toThrow("gave no answer");
  await display.close();
  expect(isRunning(childPid)).toBe(false);
});

test("the child darkens the LEDs and ends when its parent is killed", async (context) => {
  const { pi, host, childPid } = await litWall(context);
  await host.kill();
  await expect.poll(() => isRunning(childPid)).toBe(false);
  expect(pi.shown()).toEqual(Array(12).fill(0));
});

test.for(["SIGINT", "SIGTERM"])(
  "the child goes on sending after %s to the whole group",
  async (signal, context) => {
    const { pi, host, display } = await litWall(context);
    process.kill(-host.pid, signal);
    const next = changing(lit.bytes, chain, [1]);
    await display.write(next);
    await display.write(lit);
    expect(pi.frames()).toEqual([lit.bytes, next.bytes, lit.bytes]);
  },
);

test.for([ON_PWM, ON_SPI])("a Pi 5 is pointed to spi, from GPIO$gpio", async (options, context) => {
  const host = hostOn(context, { board: "Pi 5" });
  await expect(host.open(options, chain)).rejects.toThrow(/Pi 5.*driver = "spi"/);
  expect(childrenOf(host.pid)).toEqual([]);
});

test("PWM without root is explained", async (context) => {
  await expect(hostOn(context).open(ON_PWM, chain)).rejects.toThrow(/needs root to drive GPIO18.*sudo/);
});

test("the headphone output rules out the PWM pins alone", async (context) => {
  const host = hostOn(context, {
    soundCards: " 0 [Headphones     ]: bcm2835_headpho - bcm2835 Headphones\n",
  });
  await expect(host.open(ON_PWM, chain)).rejects.toThrow(/headphone.*--boot-config/);
  await expect(host.open(ON_SPI, chain)).resolves.toBeDefined();
});

test("GPIO10 with SPI turned off names the line to add", async (context) => {
  const pi = fakePi(context);
  pi.fail("open", "ENOENT");
  await expect(startHost(pi.env).open(ON_SPI, chain)).rejects.toThrow("dtparam=spi=on");
});

test("a missing addon says what to install", async (context) => {
  const host = startHost(fakePi(context).env, scratchFolder());
  await expect(host.open(ON_PWM, chain)).rejects.toThrow(/^rpi-ws281x is not installed/);
});

test.for(["/dev/spidev0.0", "/dev/spidev0.1"])(
  "spi on %s is refused the LEDs on GPIO10",
  async (device, context) => {
    const { pi, host } = await litWall(context);
    await expect(startHost(pi.env).open({ driver: "spi", spi_device: device }, chain)).rejects.toThrow(
      `The LED chain on GPIO10 is in use by lifewall (process ${host.pid})`,
    );
  },
);

async function daemonShowingPicture(context: TestContext) {
  const pi = fakePi(context);
  const config = wallConfig({
    "display.driver": "ws281x",
    "display.gpio": 10,
    "display.refresh_seconds": 0.2,
  });
  const daemon = await startDaemon({ config, env: pi.env, args: ["--paused"] });
  await daemon.post("/api/pattern", PICTURE.join("\n"));
  await expect.poll(pi.shown).toEqual(GRB_PICTURE);
  const [childPid] = childrenOf(Number(daemon.child.pid));
  return { pi, daemon, childPid };
}

test("from the daemon, sigrok reads black, the uploaded picture, and black when both are signalled", async (context) => {
  needTool(context, "sigrok-cli");
  const { pi, daemon, childPid } = await daemonShowingPicture(context);
  const transfers = pi.transfers();
  expect(decodeWithSigrok(transfers[0])).toEqual(Array(48).fill("#000000"));
  expect(decodeWithSigrok(transfers[transfers.length - 1])).toEqual(
    [...WIRED_PICTURE].map((led) => (led === "*" ? "#00ff00" : "#000000")),
  );

  process.kill(childPid, "SIGTERM");
  expect(await daemon.stop("SIGTERM")).toBe(0);
  // The daemon's own last frame, then the library's as it lets go.
  expect(pi.frames().slice(-2)).toEqual([BLACK_WALL, BLACK_WALL].map((bytes) => Uint8Array.from(bytes)));
  expect(isRunning(childPid)).toBe(false);
});

test("the daemon replaces a child that dies, and the picture returns", async (context) => {
  const { pi, daemon, childPid } = await daemonShowingPicture(context);
  process.kill(childPid, "SIGKILL");
  await expect.poll(daemon.output).toMatch(/ended with SIGKILL.*working again/s);
  const sent = pi.transfers().length;
  await expect.poll(() => pi.frames()[sent]).toEqual(Uint8Array.from(GRB_PICTURE));
});
