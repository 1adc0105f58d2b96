import { renameSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { planInstall } from "../../src/system/install.ts";
import {
  CLONE,
  CMDLINE_TXT,
  CONFIG,
  CONFIG_TXT,
  fixture,
  install,
  STOCK_CMDLINE,
  STOCK_CONFIG,
} from "./boards.ts";

describe("the boot files", () => {
  test("are left alone without --boot-config, and the lines are printed", () => {
    const pi = fixture("Pi 4");
    expect(install(pi).advice.join("\n")).toMatch(
      /config\.txt.*\[all\].*dtparam=spi=on.*\n.*\[pi4\].*core_freq=500 core_freq_min=500\n.*cmdline\.txt.*spidev\.bufsiz=65536/,
    );
    expect(pi.list("/boot/firmware")).toEqual(["cmdline.txt", "config.txt"]);
    expect(pi.machine.read(CONFIG_TXT)).toBe(STOCK_CONFIG);
  });

  test.each([
    ["Zero 2 W", "[pi02]\ncore_freq=250\n[all]\n"],
    ["CM0", "[pi02]\ncore_freq=250\n[all]\n"],
    ["Pi 3", "[pi3]\ncore_freq=250\n[all]\n"],
    ["Pi 4", "[pi4]\ncore_freq=500\ncore_freq_min=500\n[all]\n"],
    ["Pi 5", ""],
  ])("of a %s get their lines once, after a backup", (board, clock) => {
    const lines = `dtparam=spi=on\ngpio=5=ip,pu\ngpio=6=ip,pu\ngpio=4=ip,pu\n${clock}`;
    const pi = fixture(board);
    expect(install(pi, { editsBootFiles: true }).advice.join()).toContain("reboot");
    install(pi, { editsBootFiles: true });
    expect(pi.machine.read(CONFIG_TXT)).toBe(`${STOCK_CONFIG}\n# Added by lifewall install\n[all]\n${lines}`);
    expect(pi.machine.read(CMDLINE_TXT)).toBe(STOCK_CMDLINE.replace("\n", " spidev.bufsiz=65536\n"));
    expect(pi.machine.read(`${CONFIG_TXT}.lifewall-1.bak`)).toBe(STOCK_CONFIG);
    expect(pi.machine.read(`${CMDLINE_TXT}.lifewall-1.bak`)).toBe(STOCK_CMDLINE);
    expect(pi.list("/boot/firmware")).toHaveLength(4);
  });

  test("keep their first backup through a later edit", () => {
    const pi = fixture("Pi 4");
    install(pi, { editsBootFiles: true });
    pi.put(CONFIG, '[display]\ndriver = "spi"\n[buttons]\npause = 17\n');
    install(pi, { editsBootFiles: true });
    expect(pi.machine.read(CONFIG_TXT)).toMatch(/gpio=17=ip,pu\n$/);
    expect(pi.machine.read(`${CONFIG_TXT}.lifewall-1.bak`)).toBe(STOCK_CONFIG);
  });

  test("are found in /boot on an older system", () => {
    const pi = fixture("Pi 3");
    renameSync(pi.machine.path("/boot/firmware"), pi.machine.path("/old"));
    renameSync(pi.machine.path("/old"), pi.machine.path("/boot"));
    install(pi, { editsBootFiles: true });
    expect(pi.machine.read("/boot/config.txt")).toContain("core_freq=250");
  });

  test("are never made from nothing", () => {
    const pi = fixture("Pi 4");
    pi.machine.remove(CMDLINE_TXT);
    expect(() => install(pi, { editsBootFiles: true })).toThrow(/Mount the boot partition/);
    expect(pi.machine.exists(CMDLINE_TXT)).toBe(false);
  });
});

test.each([
  ["SPI among other parameters", "dtparam=i2c=on,spi=on", "dtparam=spi=on", false],
  ["SPI with a comment and CRLF", "dtparam=spi=on # LEDs\r\n", "dtparam=spi=on", false],
  ["SPI switched off later", "dtparam=spi=on\ndtparam=spi=off", "dtparam=spi=on", true],
  ["SPI for this board", "[pi5]\n[pi4]\ndtparam=spi=on", "dtparam=spi=on", false],
  ["SPI for another board", "[pi5]\ndtparam=spi=on", "dtparam=spi=on", true],
  ["SPI under another condition", "[gpio4=1]\n[pi4]\ndtparam=spi=on", "dtparam=spi=on", true],
  ["SPI after [all]", "[none]\n[all]\ndtparam=spi=on", "dtparam=spi=on", false],
  ["SPI in an included file", "include extra.txt", "dtparam=spi=on", false],
  ["a clock pinned at another good rate", "core_freq=400\ncore_freq_min=400", "core_freq", false],
  ["a clock pinned at an untried rate", "core_freq=550\ncore_freq_min=550", "core_freq=500", true],
  ["a clock with only its top set", "core_freq=500", "core_freq_min=500", true],
  ["a pull-up in a range", "gpio=4,16-18=ip,pu", "gpio=17", false],
  ["a pull-up that is taken back", "gpio=17=pu\ngpio=17=pd", "gpio=17=ip,pu", true],
  ["a low pin pulled down", "gpio=0-27=pd", "gpio=6=ip,pu", true],
  ["a low pin left alone", "", "gpio=6=ip,pu", true],
  [
    "a clock whose core_freq overrides gpu_freq",
    "core_freq=500\ngpu_freq=700\ngpu_freq_min=500",
    "core_freq",
    false,
  ],
  ["a clock that 4K may raise", "core_freq_min=500\nhdmi_enable_4kp60=1", "hdmi_enable_4kp60=0", true],
  ["a clock fixed at its top", "core_freq_fixed=1", "core_freq", false],
  ["a clock fixed at an untried rate", "force_turbo=1\ngpu_freq=600", "core_freq=500", true],
])("reading config.txt on a Pi 4: %s", (_, text, line, isNeeded) => {
  const pi = fixture("Pi 4");
  pi.put(CONFIG_TXT, text);
  pi.put("/boot/firmware/extra.txt", "dtparam=spi=on");
  pi.put(CONFIG, '[display]\ndriver = "spi"\n[buttons]\npause = 17\n');
  expect(planInstall(pi.machine, { build: CLONE }).advice.join().includes(line)).toBe(isNeeded);
});
