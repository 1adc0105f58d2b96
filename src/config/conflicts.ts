// Values that are each allowed, but not together.
import { pinsUsedBy } from "../displays/pins.ts";
import { formatSize } from "../life/grid.ts";
import { ledCountOf, wiredSize } from "../render/layout.ts";
import type { Ledmap } from "./ledmap.ts";
import { powerBudgetOf } from "./power.ts";
import { type Config, MAX_LEDS } from "./schema.ts";

const BUTTONS = ["pause", "step", "randomize"] as const;

export function conflictsIn(config: Config, ledmap: Ledmap | undefined): string[] {
  const misfits = [...(ledmap ? ledmapConflicts(config, ledmap) : panelConflicts(config))];
  // The rest count LEDs, which takes a layout that fits.
  if (misfits.length > 0) return misfits;
  return [
    ...chainConflicts(config),
    ...ddpConflicts(config),
    ...pinConflicts(config),
    ...nightConflicts(config),
  ];
}

function* panelConflicts({ matrix }: Config): Generator<string> {
  const wall = wiredSize(matrix);
  if (matrix.panels && (wall.width % matrix.panels.width || wall.height % matrix.panels.height)) {
    yield `matrix.panels of ${formatSize(matrix.panels)} do not tile a wall of ${formatSize(wall)}. ` +
      "Make the wall's width and height whole multiples of a panel's.";
  }
}

function* ledmapConflicts({ matrix }: Config, ledmap: Ledmap): Generator<string> {
  const wall = wiredSize(matrix);
  const mapped = { width: ledmap.width ?? wall.width, height: ledmap.height ?? wall.height };
  if (matrix.panels) yield "matrix.map and [matrix.panels] both give the wiring. Remove one of them.";
  if (formatSize(mapped) !== formatSize(wall)) {
    yield `matrix.map is for ${formatSize(mapped)}, but the wall is ${formatSize(wall)}. Make them the same.`;
  } else if (ledmap.map.length !== wall.width * wall.height) {
    yield `matrix.map has ${ledmap.map.length} entries, but a wall of ${formatSize(wall)} needs ` +
      `${wall.width * wall.height}. Set matrix.width and matrix.height, and give -1 to cells with no LED.`;
  }
}

function* chainConflicts(config: Config): Generator<string> {
  const ledCount = ledCountOf(config.matrix);
  if (ledCount > MAX_LEDS) yield `matrix.gap makes ${ledCount} LEDs, and the most is ${MAX_LEDS}. Lower it.`;
  const budget = powerBudgetOf(config);
  const idleMilliamps = ledCount * config.power.idle_milliamps;
  if (budget && budget.maxMilliamps <= idleMilliamps) {
    yield `power.max_milliamps is ${budget.maxMilliamps}, but ${ledCount} LEDs draw ${Math.ceil(idleMilliamps)} mA ` +
      "when dark. Set it to what the supply can give, above that.";
  }
  if (config.display.dma === 5) yield "display.dma is 5, which corrupts the SD card of a Pi 3. Use 10.";
}

function* ddpConflicts({ display, matrix }: Config): Generator<string> {
  if (display.driver !== "ddp") return;
  if (display.ddp.length === 0) {
    yield 'display.driver is "ddp", but no controller is named. Add a [[display.ddp]] table with its host.';
  }
  const ledCount = ledCountOf(matrix);
  let nextLed = 0;
  const addresses = new Set<string>();
  for (const { host, port, first_led, led_count } of display.ddp.toSorted(
    (a, b) => a.first_led - b.first_led,
  )) {
    const address = `${host.toLowerCase()}:${port}`;
    const end = led_count === undefined ? ledCount : first_led + led_count;
    if (addresses.has(address)) yield `display.ddp names ${address} twice. Give each controller one table.`;
    if (first_led >= ledCount || end > ledCount) {
      yield `display.ddp: ${address} reaches past the wall's ${ledCount} LEDs. Correct its first_led or led_count.`;
    } else if (first_led !== nextLed) {
      yield `display.ddp: ${address} starts at LED ${first_led}, but the next LED with no controller is ` +
        `${nextLed}. Set first_led and led_count so that each LED has one controller.`;
    }
    addresses.add(address);
    nextLed = end;
  }
  if (display.ddp.length > 0 && nextLed < ledCount) {
    yield `display.ddp leaves LEDs ${nextLed} to ${ledCount - 1} with no controller. Raise led_count, or add one.`;
  }
}

function* pinConflicts({ buttons, display }: Config): Generator<string> {
  if (buttons.driver === "none") return;
  const holders = new Map(pinsUsedBy(display).map((pin) => [pin, `the ${display.driver} display`]));
  for (const button of BUTTONS) {
    const holder = holders.get(buttons[button]);
    if (holder)
      yield `buttons.${button} is GPIO${buttons[button]}, which ${holder} uses. Choose another pin.`;
    else holders.set(buttons[button], `buttons.${button}`);
  }
}

function* nightConflicts({ night }: Config): Generator<string> {
  if (night.start === night.end) {
    yield `night.start and night.end are both ${night.start}. Give the night some length.`;
  }
}
