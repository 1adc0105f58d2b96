// The wizard as plain data: each step says what to light, and each answer gives the next step.
import type { Size } from "../../src/life/grid.ts";
import type { ColorOrder, Wiring } from "../../src/render/layout.ts";
import type { Probe } from "../../src/server/api.ts";
import { candidatesFor } from "./candidates.ts";
import { answered, type Inquiry, nextQuestion, possibleSpots, type Question, skipped } from "./inquiry.ts";

/** Enough LEDs that the wrong number of bytes for each shows as a mix of colours. */
const COLOR_SAMPLE_LEDS = 8;

export type Primary = "R" | "G" | "B";
const PRIMARIES: Primary[] = ["R", "G", "B"];

export interface Build extends Size {
  readonly gap: number;
  readonly hasWhite: boolean;
  readonly mayHavePanels: boolean;
}

export type WizardProbe = Probe & { readonly white: boolean };

export interface ColorStep {
  readonly kind: "color";
  readonly probe: WizardProbe;
  readonly choices: readonly Primary[];
  answer(color: Primary): Step;
  /** The LEDs show a mix of colours, so they take the other number of bytes. */
  mixed(): Step;
}

export interface PlaceStep {
  readonly kind: "place";
  readonly probe: WizardProbe;
  /** Two lights, red and blue, rather than a blue one alone. */
  readonly isPair: boolean;
  readonly spots: readonly number[];
  answer(spot: number): Step;
  skip(): Step;
}

export interface TrialStep {
  readonly kind: "trial";
  readonly wiring: Wiring;
}

export type Step = ColorStep | PlaceStep | TrialStep;

export function firstStep(build: Build): Step {
  return colorStep(build, []);
}

/** `known` holds the colours of each LED's first bytes. Two of them give the third. */
function colorStep(build: Build, known: Primary[]): Step {
  const choices = PRIMARIES.filter((color) => !known.includes(color));
  if (choices.length === 1) {
    const color_order = [...known, ...choices, build.hasWhite ? "W" : ""].join("") as ColorOrder;
    const candidates = candidatesFor({ ...build, color_order }, build.mayHavePanels);
    return placeStep({ candidates, unseen: [] });
  }
  const length = Math.min(COLOR_SAMPLE_LEDS, build.width * build.height);
  const channel = known.length as 0 | 1;
  return {
    kind: "color",
    probe: { white: build.hasWhite, leds: Array.from({ length }, (_, led) => ({ led, channel })) },
    choices,
    answer: (color: Primary): Step => colorStep(build, [...known, color]),
    mixed: (): Step => firstStep({ ...build, hasWhite: !build.hasWhite }),
  };
}

function placeStep(inquiry: Inquiry): Step {
  const { width: _width, height: _height, ...wiring } = inquiry.candidates[0];
  const question = nextQuestion(inquiry);
  if (!question) return { kind: "trial", wiring };
  return {
    kind: "place",
    probe: probeFor(question, wiring.color_order),
    isPair: question.origin !== undefined,
    spots: possibleSpots(inquiry, question),
    answer: (spot: number): Step => placeStep(answered(inquiry, question, spot)),
    skip: (): Step => placeStep(skipped(inquiry, question)),
  };
}

/** Red and blue, because the commonest colour blindness confuses red with green. */
function probeFor({ light, origin }: Question, order: ColorOrder): WizardProbe {
  const lit = (led: number, color: Primary): Probe["leds"][number] => ({
    led,
    channel: order.indexOf(color) as 0 | 1 | 2,
  });
  const leds = origin === undefined ? [lit(light, "B")] : [lit(origin, "R"), lit(light, "B")];
  return { white: order.endsWith("W"), leds };
}
