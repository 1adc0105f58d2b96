import { COMMON_SPI_BUSES } from "../displays/spi-bus.ts";
import type { Machine } from "./machine.ts";

export interface BoardBus {
  /** Its two data lines and its clock. */
  wires: number[];
  chipSelects: number[];
  /** In Raspberry Pi's device tree. Without DMA a transfer has pauses, which the LEDs take for the end of a frame. */
  hasDma: boolean;
}

export interface Board {
  model: string;
  /** The sections of config.txt that this board reads, besides [all]. The first is the one that we write. */
  sections: string[];
  /** The core clock that SPI is divided from: the firmware's range, and where to pin it. Not on a Pi 5. */
  coreMhz?: { min: number; max: number; pinned: number };
  /** The buses on its 40-pin header, by number. */
  spiBuses: Partial<Record<number, BoardBus>>;
}

const bus = (dataGpio: number, chipSelects: number[], hasDma = true): BoardBus => ({
  wires: [dataGpio - 1, dataGpio, dataGpio + 1],
  chipSelects,
  hasDma,
});
const SPI0 = bus(COMMON_SPI_BUSES[0].dataGpio, [8, 7]);
const SPI1 = bus(COMMON_SPI_BUSES[1].dataGpio, [18, 17, 16], false);
const OLDER_BUSES = { 0: SPI0, 1: SPI1 };
const PI_3 = { coreMhz: { min: 250, max: 400, pinned: 250 }, spiBuses: OLDER_BUSES };
const PI_4 = {
  coreMhz: { min: 200, max: 500, pinned: 500 },
  spiBuses: {
    ...OLDER_BUSES,
    3: bus(2, [0, 24], false),
    4: bus(6, [4, 25], false),
    5: bus(14, [12, 26], false),
    6: bus(20, [18, 27], false),
  },
};
const PI_5 = {
  spiBuses: {
    0: SPI0,
    1: { ...SPI1, hasDma: true },
    2: bus(2, [0, 24]),
    3: bus(6, [4, 25]),
    5: bus(14, [12, 26]),
  },
};

/** The first match wins. */
const MODELS: [RegExp, Omit<Board, "model">][] = [
  [/Pi 500/, { ...PI_5, sections: ["pi5", "pi500"] }],
  [/Module 5/, { ...PI_5, sections: ["pi5", "cm5"] }],
  [/Pi 5/, { ...PI_5, sections: ["pi5"] }],
  [/Pi 400/, { ...PI_4, sections: ["pi4", "pi400"] }],
  [/Module 4S/, { ...PI_4, sections: ["pi4", "cm4s"] }],
  [/Module 4/, { ...PI_4, sections: ["pi4", "cm4"] }],
  [/Pi 4/, { ...PI_4, sections: ["pi4"] }],
  [/Module 3 Plus/, { ...PI_3, sections: ["pi3", "pi3+", "cm3+"] }],
  [/Module 3/, { ...PI_3, sections: ["pi3", "cm3"] }],
  [/Pi 3.* Plus/, { ...PI_3, sections: ["pi3", "pi3+"] }],
  [/Pi 3/, { ...PI_3, sections: ["pi3"] }],
  [/Module 0/, { ...PI_3, sections: ["pi02", "cm0", "pi0w", "pi0"] }],
  [/Zero 2/, { ...PI_3, sections: ["pi02", "pi0w", "pi0"] }],
  [/Zero W/, { ...PI_3, sections: ["pi0w", "pi0"] }],
  [/Zero/, { ...PI_3, sections: ["pi0"] }],
];

/** Undefined on anything but a Raspberry Pi. */
export function findBoard(machine: Machine): Board | undefined {
  const model = machine.read("/sys/firmware/devicetree/base/model")?.replace(/\0/g, "").trim();
  if (!model?.startsWith("Raspberry Pi")) return undefined;
  const known = MODELS.find(([pattern]) => pattern.test(model));
  return { model, sections: [], spiBuses: OLDER_BUSES, ...known?.[1] };
}

/** What the running kernel says of a bus: whether its device tree asked for DMA, and whether it got a channel. */
export function dmaOf(machine: Machine, bus: number): { isAsked: boolean; isGranted: boolean } {
  const controller = `/sys/class/spi_master/spi${bus}/device`;
  return {
    isAsked: machine.exists(`${controller}/of_node/dmas`),
    isGranted: machine.exists(`${controller}/dma:tx`),
  };
}

export function isPi5(board: Board): boolean {
  return board.sections.includes("pi5");
}

export const USE_SPI_ON_PI_5 =
  'Move the data wire to GPIO10 (pin 19), and set driver = "spi" under [display].';
