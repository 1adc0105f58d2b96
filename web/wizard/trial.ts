import type { Route, Wiring } from "../../src/render/layout.ts";
import type { WiringTrial } from "../../src/server/api.ts";
import { Leds } from "../live/leds.ts";
import { type Child, h } from "../ui/dom.ts";
import { dimensions } from "../words.ts";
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

export function keptView(wiring: Wiring, { toml }: WiringTrial): Child[] {
  return [
    heading("The wiring is saved"),
    h("p", {}, inWords(wiring)),
    h(
      "p",
      { class: "hint" },
      "There is nothing more to do. To have it in the config file too, put this there:",
    ),
    h("pre", { tabindex: 0 }, toml),
  ];
}

function inWords(wiring: Wiring): string {
  const { panels, color_order } = wiring;
  const route = ({ start, direction, serpentine }: Route): string =>
    `${serpentine ? "snake" : "run one way"} in ${direction} from the ${start.replace("-", " ")}`;
  return [
    panels && `Panels of ${dimensions(panels)} ${route(panels)}.`,
    panels?.flip_alternate_rows && "Every second row of them is upside down.",
    `${panels ? "In each, the" : "The"} LEDs ${route(wiring)}.`,
    `Their colour order is ${color_order}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
