import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "smol-toml";
import { expect, test } from "vitest";
import { lifewall, startDaemon } from "../support/daemon.ts";
import { scratchFolder } from "../support/folders.ts";
import { GLIDER, PALETTES } from "./support.ts";

const CORNERS = ["top-left", "top-right", "bottom-left", "bottom-right"];
const ROUTE = { start: CORNERS, direction: ["rows", "columns"], serpentine: [true, false] };
const COLOR_ORDERS = ["RGB", "RBG", "GRB", "GBR", "BRG", "BGR"].flatMap((order) => [order, `${order}W`]);

/** Each key's allowed values: all of a choice, and both ends of a range. The nth values go into one file. */
const KEYS = {
  matrix: {
    ...ROUTE,
    width: [1, 1024],
    height: [1024, 1],
    gap: [0, 100],
    rotate: [0, 90, 180, 270],
    mirror: [true, false],
    color_order: COLOR_ORDERS,
  },
  world: {
    plays: ["mix", "soups", "saved", "endless"],
    intro_seconds: [0, 60],
    edges: ["dead", "wrap"],
    rule: ["B3/S23", "B36/S23", "B2/S", "Expanding"],
    speed: [0.1, 1000],
    density: [0, 1],
    hold_seconds: [0, 3600],
    turn_seconds: [1, 86_400],
    scout_percent: [0, 100],
  },
  display: {
    driver: ["sim", "terminal", "spi", "ws281x", "ddp"],
    refresh_seconds: [0, 3600],
    spi_device: ["/dev/spidev0.0", "/dev/spidev0.1"],
    spi_hz: [2_660_000, 3_080_000],
    gpio: [18, 12, 21, 10],
    dma: [0, 10, 14],
    ddp: [[{ host: "127.0.0.1" }], [{ host: "localhost", port: 65_535, first_led: 0 }]],
  },
  look: {
    theme: ["age", "inherit", "classic", "auto"],
    palette: PALETTES,
    brightness: [0, 12.5, 100],
    fade_ms: [0, 5000],
    gamma: [1, 3],
  },
  power: { max_milliamps: [1, 1_000_000], channel_milliamps: [1, 100], idle_milliamps: [0, 10] },
  buttons: { driver: ["onoff", "gpiomon", "none"], pause: [0, 27], step: [27, 6], randomize: [4, 0] },
  web: {
    host: ["127.0.0.1", "0.0.0.0", "::", "localhost"],
    port: [0, 65_535],
    guests: ["play", "watch", "library"],
    names: [[], ["wall.example"]],
  },
  night: {
    mode: ["none", "off", "dim"],
    start: ["00:00", "23:59"],
    end: ["23:59", "00:00"],
    time_zone: ["system", "Europe/Berlin", "UTC"],
    brightness: [1, 100],
    wake_minutes: [1, 240],
    phones_wake: [true, false],
  },
  mqtt: {
    url: ["mqtt://127.0.0.1", "mqtts://localhost:8884"],
    username: ["wall"],
    password_file: ["password"],
    name: ["Lifewall", "Größe 100%"],
    discovery_prefix: ["homeassistant", "home/assistant"],
  },
};
const PANEL_KEYS = { ...ROUTE, width: [1, 16], height: [16, 1], flip_alternate_rows: [true, false] };

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
const nth = (keys, n: number) => mapValues(keys, (values) => values[n % values.length]);

/** Filming checks the whole config, and opens no device and no port. */
function check(config: object) {
  const folder = scratchFolder();
  writeFileSync(join(folder, "config.toml"), stringify(config));
  writeFileSync(join(folder, "ledmap.json"), '{"width": 2, "height": 2, "map": [0, 1, -1, 2]}');
  const files = ["--config", join(folder, "config.toml"), "--gif", join(folder, "film.gif")];
  return lifewall(["evolve", "-", "--size", "4x4", "--generations", "0", ...files], { input: GLIDER });
}

test.each([...COLOR_ORDERS.keys()])("every key takes its value number %i", (n) => {
  const { status, stderr } = check(mapValues(KEYS, (keys) => nth(keys, n)));
  expect(status, stderr).toBe(0);
});

test.each([
  ...CORNERS.map((_, n) => ({ matrix: { width: 32, height: 32, panels: nth(PANEL_KEYS, n) } })),
  { matrix: { map: "ledmap.json" } },
  {
    matrix: {
      width: 32,
      height: 16,
      color_order: "grb",
      start: "Top left",
      panels: { color_orders: ["GRB", "RGB"] },
    },
  },
  { look: { palette: "shuffle" } },
  { look: { palette: "own", own_palette: ["#ffe070", "#ff6010", "#f02030"] } },
  { mqtt: { url: "mqtts://wall:secret@127.0.0.1", ca_file: "ca.pem" } },
  {
    display: {
      driver: "ddp",
      ddp: [
        { host: "127.0.0.1", port: 1, led_count: 200 },
        { host: "127.0.0.1", first_led: 200, led_count: 1000 },
      ],
    },
  },
])("takes %j", (config) => {
  const { status, stderr } = check(config);
  expect(status, stderr).toBe(0);
});

test.each([
  ["none_such", { look: { none_such: 1 } }],
  ["brightness", { look: { brightness: 101 } }],
  ["dma", { display: { dma: 5 } }],
])("a bad %s exits 2, and is named", (key, config) => {
  expect(check(config)).toMatchObject({ status: 2, stderr: expect.stringContaining(key) });
});

test("the defaults that a wall is built on stay", async () => {
  const { request, state, health } = await startDaemon({ config: "" });
  expect(await state()).toMatchObject({ width: 60, height: 20, guests: "play", paused: false });
  expect(await health()).toMatchObject({ driver: "sim", maxMilliamps: null });
  expect((await request("GET", "/api/settings")).body).toMatchObject({
    ...{ brightness: 30, speed: 8, fade_ms: 120, edges: "dead", rule: "B3/S23", turn_seconds: 60 },
    ...{ plays: "mix", guests: "play", theme: "auto", palette: "shuffle" },
    night: {
      phones_wake: true,
      mode: "none",
      start: "23:00",
      end: "07:00",
      time_zone: "system",
      brightness: 5,
      wake_minutes: 5,
    },
    wiring: { ...nth(ROUTE, 0), gap: 0, rotate: 0, mirror: false, color_order: "GRB" },
  });
});
