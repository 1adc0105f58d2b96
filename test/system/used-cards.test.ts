// Cards that did another job first. Most of their boot files are in used-cards/.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { CMDLINE_TXT, CONFIG_TXT, fixture, install, STOCK_CMDLINE, spiController } from "./boards.ts";
import { complaints, configure, saying } from "./examining.ts";

const BUFSIZ = "/sys/module/spidev/parameters/bufsiz";
const sample = (name) => readFileSync(new URL(`used-cards/${name}.txt`, import.meta.url), "utf8");
const edit = (pi) => install(pi, { editsBootFiles: true });

/** A board that has booted with this config.txt. */
function card(board, configText, changes = {}) {
  const pi = configure(fixture(board), changes);
  pi.put(CONFIG_TXT, configText);
  pi.reboot();
  return pi;
}

test.each([
  ["cmdline-key", "/boot/firmware/wall-args.txt"],
  ["os-prefix", "/boot/firmware/slot/cmdline.txt"],
])("%s moves the command line to %s", async (name, path) => {
  const pi = card("Pi 5", sample(`${name}.config`));
  const unused = STOCK_CMDLINE.replace("\n", " spidev.bufsiz=65536\n");
  pi.put(CMDLINE_TXT, unused);
  pi.put(path, "root=/dev/sda2\n");
  expect((await complaints(pi))["SPI buffer"]).toContain(`one line in ${path}: spidev.bufsiz=65536`);
  edit(pi);
  expect(pi.machine.read(path)).toBe("root=/dev/sda2 spidev.bufsiz=65536\n");
  expect(pi.machine.read(`${path}.lifewall-1.bak`)).toBe("root=/dev/sda2\n");
  expect(pi.machine.read(CMDLINE_TXT)).toBe(unused);
});

test("a prefix with nothing behind it moves nothing", () => {
  const pi = card("Pi 5", sample("os-prefix.config"));
  edit(pi);
  expect(pi.machine.read(CMDLINE_TXT)).toContain("spidev.bufsiz=65536");
});

test("a command line under a comment stops --boot-config before it changes anything", async () => {
  const pi = card("Pi 4", "dtparam=spi=on\n");
  pi.put(CMDLINE_TXT, sample("comment-first.cmdline"));
  const before = pi.list("/");
  expect(() => edit(pi)).toThrow(/cmdline\.txt must be one line/);
  expect(pi.list("/")).toEqual(before);
  expect(pi.machine.read(CMDLINE_TXT)).toBe(sample("comment-first.cmdline"));
  expect((await complaints(pi))["SPI buffer"]).toContain("must be one line");
  expect(install(pi).advice.join()).toContain("must be one line");
});

test.each(["utf8", "latin1"])("comments saved as %s keep their bytes", (encoding) => {
  const old = Buffer.from("# déjà\r\ndtparam=spi=on\r\n# voilà", encoding);
  const pi = card("Pi 4", old);
  edit(pi);
  expect(readFileSync(pi.machine.path(`${CONFIG_TXT}.lifewall-1.bak`))).toEqual(old);
  expect(readFileSync(pi.machine.path(CONFIG_TXT)).subarray(0, old.length)).toEqual(old);
});

test("force_turbo holds the clock still", async () => {
  const pi = card("Pi 4", sample("force-turbo.config"));
  expect(await complaints(pi)).not.toHaveProperty("Core clock");
  edit(pi);
  expect(pi.machine.read(CONFIG_TXT)).not.toContain("core_freq");
});

test.each([
  ["gpu-freq", "Pi 4", "500 to 700", "[pi4]\ncore_freq=500\n[all]\n"],
  ["pi3plus", "Pi 3", "250 to 450", "[pi3]\ncore_freq=250\n[all]\n"],
])("%s lets the clock of a %s run from %s", async (name, board, range, lines) => {
  const pi = card(board, sample(`${name}.config`));
  expect((await complaints(pi))["Core clock"]).toContain(`problem: it runs from ${range} MHz`);
  edit(pi);
  expect(pi.machine.read(CONFIG_TXT)).toContain(lines);
  pi.reboot();
  expect(await complaints(pi)).toEqual({});
});

test("1-Wire holds the randomize button's pin", async () => {
  const pi = card("Pi 4", sample("one-wire-on-4.config"));
  const cause = /1-Wire \(dtoverlay=w1-gpio\) holds GPIO4, the randomize button's pin/;
  expect(edit(pi).advice.join()).toMatch(cause);
  pi.reboot();
  expect(await complaints(pi)).toEqual({ Pins: saying(cause) });
});

test.each([
  ["one-wire-on-7", "Pi 4", "dtoverlay=w1-gpio,gpiopin=7) holds GPIO7"],
  ["spi0-0cs", "Pi 5", "dtoverlay=spi0-0cs takes /dev/spidev0.0"],
  ["touchscreen", "Pi 4", "dtoverlay=ads7846,cs=0,penirq=17 takes /dev/spidev0.0"],
])("%s leaves a %s with no SPI device, and is named", async (name, board, cause) => {
  const pi = card(board, sample(`${name}.config`));
  pi.machine.remove("/dev/spidev0.0");
  expect(edit(pi).advice.join()).toContain(cause);
  pi.reboot();
  pi.machine.remove("/dev/spidev0.0");
  const found = await complaints(pi);
  expect(found).toEqual({ "SPI device": expect.stringContaining(cause) });
  expect(found["SPI device"]).toContain(`Remove that line from ${CONFIG_TXT}`);
});

test("a reboot is not advised once it has been tried", async () => {
  const pi = card("Pi 4", "dtoverlay=home-made\n");
  edit(pi);
  pi.reboot();
  pi.machine.remove("/dev/spidev0.0");
  pi.put(BUFSIZ, "4096\n");
  expect(await complaints(pi)).toEqual({
    "SPI device": saying(/another will not help.*\n.*home-made/),
    "SPI buffer": saying(/another will not help.*\n.*\/proc\/cmdline/),
  });
});

const onBus = (address, buttons = "") => ({ more: `spi_device = "/dev/spidev${address}"`, buttons });

test.each([
  ["Pi 4", "dtoverlay=w1-gpio\ndtparam=gpiopin=5", {}, "Pins", /GPIO5, the pause/],
  ["Pi 4", "dtoverlay=home-made,reset_pin=6", {}, "Pins", /home-made.*GPIO6, the step/],
  ["Pi 4", "dtparam=i2c_arm=on", { buttons: "pause = 3" }, "Pins", /I2C.*GPIO3/],
  [
    "Pi 4",
    "dtoverlay=gpio-ir",
    { power: "relay_pin = 18" },
    "Pins",
    /GPIO18, the relay.*relay_pin under \[power]/,
  ],
  ["Pi 4", "dtoverlay=mcp251xfd,spi0-0", {}, "SPI device", /mcp251xfd,spi0-0 takes/],
  ["Pi 4", "dtoverlay=gpio-ir", { driver: "ws281x" }, "Data pin", /gpio-ir holds GPIO18/],
  ["Pi 4", "dtparam=i2c_arm=on", onBus("3.0"), "SPI device", /I2C.*GPIO2, which the LEDs need/],
  ["Pi 4", "", onBus("4.0"), "Pins", /SPI bus holds GPIO4, the randomize/],
  ["Pi 4", "", onBus("5.0", "step = 12"), "Pins", /SPI bus holds GPIO12/],
  ["Pi 4", "enable_uart=1", onBus("5.0"), "SPI device", /serial port.*GPIO14/],
  ["Pi 4", "", onBus("6.1", "step = 27"), "Pins", /SPI bus holds GPIO27/],
  ["Pi 5", "", onBus("3.0"), "Pins", /SPI bus holds GPIO4/],
  ["Pi 4", "", onBus("1.0"), "SPI bus", /SPI1 has no DMA.*GPIO10/],
  ["Zero 2 W", "", onBus("1.0"), "SPI bus", /no DMA/],
  ["Pi 3", "", onBus("3.0"), "SPI bus", /has no \/dev\/spidev3\.0/],
])("a %s with %j and %j has a problem with its %s", async (board, text, changes, topic, cause) => {
  const pi = card(board, text, changes);
  for (const bus of [3, 4, 5, 6]) pi.put(`${spiController(bus)}/dma:tx`);
  expect((await complaints(pi))[topic]).toMatch(cause);
});

test.each([3, 4, 5, 6])("a Pi 4's SPI%i has no DMA, unless the kernel says so", async (bus) => {
  const pi = card("Pi 4", "", onBus(`${bus}.0`));
  expect(edit(pi).advice.join()).toMatch(/has no DMA.*GPIO10/);
  expect((await complaints(pi))["SPI bus"]).toMatch(/has no DMA.*GPIO10/);
  pi.put(`${spiController(bus)}/dma:tx`);
  expect(await complaints(pi)).not.toHaveProperty("SPI bus");
});

test.each([
  ["Pi 4", "dtoverlay=w1-gpio,gpiopin=17", {}],
  ["Pi 4", "dtoverlay=spi0-1cs\ndtoverlay=w1-gpio,gpiopin=7", {}],
  ["Pi 4", "[pi5]\ndtoverlay=w1-gpio\n[all]\n#dtoverlay=w1-gpio", {}],
  ["Pi 4", "dtoverlay=w1-gpio", { buttons: 'driver = "none"' }],
  ["Pi 4", "", onBus("3.0")],
  ["Pi 5", "", onBus("1.0")],
])("a %s with %j and %j is in order once installed", async (board, text, changes) => {
  const pi = card(board, text, changes);
  edit(pi);
  pi.reboot();
  for (const bus of [0, 1, 3]) {
    pi.put(`/dev/spidev${bus}.0`);
    pi.put(`${spiController(bus)}/dma:tx`);
  }
  pi.put(BUFSIZ, "65536\n");
  expect(await complaints(pi)).toEqual({});
});
