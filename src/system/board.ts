import type { Machine } from "./machine.ts";

export interface Board {
  model: string;
  /** The sections of config.txt that this board reads, besides [all]. */
  sections: string[];
  /** The core clock that SPI is divided from: the firmware's range, and where to pin it. Not on a Pi 5. */
  coreMhz?: { min: number; max: number; pinned: number };
}

const PI_3_CLOCK = { min: 250, max: 400, pinned: 250 };
const FAMILIES: [RegExp, Omit<Board, "model">][] = [
  [/(Pi|Module) 5/, { sections: ["pi5"] }],
  [/(Pi|Module) 4/, { sections: ["pi4"], coreMhz: { min: 200, max: 500, pinned: 500 } }],
  [/(Pi|Module) 3/, { sections: ["pi3"], coreMhz: PI_3_CLOCK }],
  [/Zero 2/, { sections: ["pi0", "pi0w", "pi02"], coreMhz: PI_3_CLOCK }],
  [/Zero/, { sections: ["pi0"], coreMhz: PI_3_CLOCK }],
];

/** Undefined on anything but a Raspberry Pi. */
export function findBoard(machine: Machine): Board | undefined {
  const model = machine.read("/sys/firmware/devicetree/base/model")?.replace(/\0/g, "").trim();
  if (!model?.startsWith("Raspberry Pi")) return undefined;
  const family = FAMILIES.find(([pattern]) => pattern.test(model));
  return { model, sections: [], ...family?.[1] };
}

export function isPi5(board: Board): boolean {
  return board.sections.includes("pi5");
}

export const USE_SPI_ON_PI_5 =
  'Move the data wire to GPIO10 (pin 19), and set driver = "spi" under [display].';
