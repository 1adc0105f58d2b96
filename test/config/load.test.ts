import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { powerBudgetOf } from "../../src/config/chain.ts";
import { loadConfig } from "../../src/config/load.ts";
import { layoutOf } from "../../src/render/layout.ts";
import { scratchFile } from "../support/folders.ts";

const load = (text: string | Uint8Array, flags = {}) => loadConfig(scratchFile("config.toml", text), flags);
const SPI = '[display]\ndriver = "spi"\n';
const DDP = '[display]\ndriver = "ddp"\n[[display.ddp]]\nhost = "127.0.0.1"\n';

test("with no file, it is a simulated 60x20 wall on this machine alone", () => {
  expect(loadConfig()).toMatchObject({
    matrix: { width: 60, height: 20 },
    world: { edges: "dead", rule: "B3/S23", speed: 8 },
    display: { driver: "sim", ddp: [] },
    buttons: { driver: "none" },
    web: { host: "127.0.0.1", port: 8080 },
  });
});

test("hardware always has buttons and a power budget; the simulator only if the file says so", () => {
  expect(load(SPI).buttons.driver).toBe("onoff");
  expect(powerBudgetOf(load(SPI)).maxMilliamps).toBe(2000);
  expect(powerBudgetOf(load("", { "display.driver": "ws281x" })).maxMilliamps).toBe(2000);
  expect(powerBudgetOf(load(""))).toBeUndefined();
  expect(powerBudgetOf(load("[power]\nmax_milliamps = 1500")).maxMilliamps).toBe(1500);
});

test.each([
  ["[matrix]\nwidht = 3", /matrix\.widht is not a known key\. The keys there are width, height/],
  ["[lok]", /lok is not a known key.*look/],
  ["brightness = 3", /brightness is not a known key.*under its table/],
  ["look = 3", /look must be a table/],
  ["[matrix]\nwidth = 1025", /matrix\.width must be a whole number from 1 to 1024, but is 1025/],
  ['[look]\nbrightness = "30%"', /look\.brightness must be a number from 0 to 100, but is "30%"/],
  ['[power]\nmax_milliamps = "2000"', /but is "2000", in quotes/],
  ["[world]\nspeed = nan", /world\.speed must be a number/],
  ['[world]\nedges = "torus"', /world\.edges must be one of "dead", "wrap"/],
  ['[world]\nrule = "B03/S23"', /world\.rule .*B0/],
  ['[night]\ntime_zone = "Mars/Olympus"', /night\.time_zone must be "system" or a time zone/],
  [
    "[night]\nstart = 23:00:30",
    /night\.start must be a 24-hour time in hours and minutes.*but is "23:00:30"/,
  ],
  ["[night]\nstart = 2027-01-01T23:00:00", /night\.start must be a 24-hour time/],
  [
    '[matrix]\ncolor_order = "RGG"',
    /color_order must be R, G and B in any order, perhaps followed by W, such as "GRB" or "GRBW", but is "RGG"/,
  ],
  ['[night]\nend = "23:00"', /night\.start and night\.end are both 23:00/],
  ["[display]\ndriver = spi", /line 2.*in quotes/s],
  ["[look]\nfade_ms = 1\nfade_ms = 2", /line 3.*each key once/s],
  ["[matrix.panels]\nwidth = 16", /panels of 16x16 do not tile a wall of 60x20/],
  [
    `${SPI}[power]\nmax_milliamps = 1000`,
    /power\.max_milliamps is 1000, but 1200 LEDs draw 1200 mA when dark/,
  ],
  [`${SPI}[buttons]\nstep = 10`, /buttons\.step is GPIO10, which the spi display uses/],
  [`${SPI}[power]\nrelay_pin = 10`, /power\.relay_pin is GPIO10, which the spi display uses/],
  [`${SPI}[power]\nrelay_pin = 6`, /power\.relay_pin is GPIO6, which buttons\.step uses/],
  [`${SPI}[buttons]\ndriver = "none"\n[power]\nrelay_pin = 8`, /power\.relay_pin is GPIO8/],
  [`${SPI}[buttons]\npause = 8`, /buttons\.pause is GPIO8/],
  [`${SPI}[buttons]\nrandomize = 5`, /buttons\.randomize is GPIO5, which buttons\.pause uses/],
  ['[display]\ndriver = "ws281x"\n[buttons]\npause = 18', /GPIO18, which the ws281x display uses/],
  ["[display]\nspi_hz = 2400000", /display\.spi_hz must be a whole number from 2660000 to 3080000/],
  ["[display]\nspi_hz = 3200000", /display\.spi_hz must be/],
  ["[display]\ndma = 5", /display\.dma is 5.*Use 10/],
  ['[display]\ndriver = "ddp"', /no controller is named/],
  ["[[display.ddp]]\nport = 1", /display\.ddp\.0\.host must be a host name.*missing/],
  [`${DDP}led_count = 600`, /leaves LEDs 600 to 1199 with no controller/],
  [`${DDP}led_count = 1201`, /reaches past the wall's 1200 LEDs/],
  [`${DDP}[[display.ddp]]\nhost = "127.0.0.2"\nfirst_led = 600`, /each LED has one controller/],
])("%j is refused by name", (text, message) => expect(() => load(text)).toThrow(message));

test("a slip that can mean only one thing is taken", () => {
  const typed =
    '[matrix]\ncolor_order = "rgb"\nstart = "Bottom left"\n[night]\nmode = "Off"\nstart = 22:30:00\nend = "6:15:00"';
  expect(load(typed)).toMatchObject({
    matrix: { color_order: "RGB", start: "bottom-left" },
    night: { mode: "off", start: "22:30", end: "06:15" },
  });
});

test("every mistake is named at once", () => {
  expect(() => load("[matrix]\nwidth = 0\n[web]\nport = -1")).toThrow(/matrix\.width.*\n.*web\.port/);
});

const CLEAN = '# Größe\n[world]\nedges = "wrap"\nspeed = 3\n';
test.each([
  ["a byte order mark", `\uFEFF${CLEAN}`],
  ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["CR", CLEAN.replaceAll("\n", "\r")],
  ["UTF-16", Buffer.from(`\uFEFF${CLEAN}`, "utf16le")],
  ["UTF-16, big-endian", Buffer.from(`\uFEFF${CLEAN}`, "utf16le").swap16()],
  ["NULs between its characters", Buffer.from(CLEAN, "utf16le")],
  ["Latin-1", Buffer.from(CLEAN, "latin1")],
  ["curly quotes", CLEAN.replace('"wrap"', "“wrap”")],
  ["no-break and zero-width spaces", CLEAN.replaceAll(" = ", "\u00A0=\u200B ")],
])("a file saved with %s reads like a clean one", (_name, text) => expect(load(text)).toEqual(load(CLEAN)));

function withMap(json: string, matrix = "") {
  const path = scratchFile("config.toml", `[matrix]\nmap = "ledmap.json"\n${matrix}`);
  writeFileSync(join(dirname(path), "ledmap.json"), json);
  return loadConfig(path).matrix;
}

test("a WLED ledmap beside the file gives the size and the wiring", () => {
  const matrix = withMap('\uFEFF{"n": "ring", "width": 3, "height": 2, "map": [-1, 4, -1, 0, 1, 2]}');
  expect(matrix).toMatchObject({ width: 3, height: 2 });
  expect(layoutOf(matrix)).toEqual({ ledCount: 5, ledOfCell: Int32Array.of(-1, 4, -1, 0, 1, 2) });
});

test("a ledmap typed by hand may have comments and trailing commas", () => {
  expect(withMap('{\n  "width": 2, "height": 1, // a pair\n  "map": [1, 0,],\n}').ledmap).toEqual([1, 0]);
});

test.each([
  ['{"map": [0 1]}', "", "not valid JSON"],
  ["[0,1,1,0,\n1,1,1,1]", "", "is a WLED 2d-gaps.json"],
  ["[-1,1,1,-1,\n1,1,1,1]", "", "Make a ledmap.json"],
  ["null", "", 'no "map" list'],
  ['{"map": [0, 0]}', "", "LED 0 to two cells"],
  ['{"map": [0, "1"]}', "", 'entry 1: it is "1"'],
  ['{"map": [-1]}', "", "names no LED"],
  ['{"map": [0, 1]}', "", "2 entries, but a wall of 60x20 needs 1200"],
  ['{"width": 2, "height": 1, "map": [0, 1]}', "width = 1\nheight = 2", "is for 2x1, but the wall is 1x2"],
])("the ledmap %s is refused", (json, matrix, message) =>
  expect(() => withMap(json, matrix)).toThrow(message),
);
