import type { Route, Wiring } from "../../src/render/layout.ts";
import type { WiringTrial } from "../../src/server/api.ts";
import { Leds } from "../live/leds.ts";
import { type Child, h } from "../ui/dom.ts";
import { counted, dimensions } from "../words.ts";
import { heading } from "./questions.ts";

const LETTER_F = ["*****", "*", "*", "****", "*", "*", "*"];

/** A sketch of what the wall shows when the wiring is right. */
export function expectedPicture(): HTMLElement {
  const [width, height] = [17, 11];
  const leds = new Leds(
    "A letter F, with corners of red at top left, green at top right, blue at bottom left",
  );
  leds.resize({ width, height });
  LETTER_F.forEach((row, y) => {
    for (let x = 0; x < row.length; x++) leds.set((y + 2) * width + x + 6, 0xd0d0d0);
  });
  leds.set(0, 0xff2020);
  leds.set(width - 1, 0x20ff20);
  leds.set((height - 1) * width, 0x3050ff);
  return h("div", { class: "stage preview" }, leds.element);
}

export function keptView(wiring: Wiring, { toml }: WiringTrial, usesWled: boolean, finish: Child): Child[] {
  const hasOneOrder = !usesWled && !toml.includes("color_orders");
  return [
    heading("The wiring is saved"),
    h("p", {}, inWords(wiring), hasOneOrder && ` Their colour order is ${wiring.color_order}.`),
    finish,
    h(
      "details",
      {},
      h("summary", {}, "For the config file"),
      h(
        "p",
        { class: "hint" },
        "It is not needed there. If you want it, first delete the file’s [matrix] and [matrix.panels] " +
          "with their keys, as each may appear only once.",
      ),
      h("pre", { tabindex: 0 }, toml),
    ),
  ];
}

function inWords(wiring: Wiring): string {
  const { panels, skip } = wiring;
  const route = ({ start, direction, serpentine }: Route): string =>
    `${serpentine ? "snake" : "run one way"} in ${direction} from the ${start.replace("-", " ")}`;
  const [rows, columns] = [panels?.flip_alternate_rows, panels?.flip_alternate_columns];
  const flipped = rows && columns ? "one" : (rows && "row") || (columns && "column");
  return [
    skip > 0 && `The picture begins after ${counted(skip, "spare LED")}.`,
    panels && `Panels of ${dimensions(panels)} ${route(panels)}.`,
    flipped && `Every second ${flipped} of them is upside down.`,
    `${panels ? "In each, the" : "The"} LEDs ${route(wiring)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
