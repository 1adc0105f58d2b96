// The wizard as plain data: each step says what to light, and each answer gives the next step.
import type { Size } from "../../src/life/grid.ts";
import type { ColorOrder, Wiring } from "../../src/render/layout.ts";
import type { Probe } from "../../src/server/api.ts";
import { candidatesFor } from "./candidates.ts";
import { stridesOf } from "./chain.ts";
import { answered, type Inquiry, nextQuestion, possibleSpots, type Question, skipped } from "./inquiry.ts";

/** Enough LEDs that the wrong number of bytes for each shows as a mix of colours. */
const COLOR_SAMPLE_LEDS = 8;

export type Primary = "R" | "G" | "B";
const PRIMARIES: Primary[] = ["R", "G", "B"];

export interface Build extends Size {
  /** It gives what the wizard does not ask: the gap, and any colour orders that are not its to change. */
  readonly current: Wiring;
  readonly usesWled: boolean;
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

/** The colours are wrong, and only the WLED controller can put them right. */
export interface WledStep {
  readonly kind: "wled";
  /** What red, green and blue looked like. Missing if the LEDs showed a mix. */
  readonly seen?: string;
}

export type Step = ColorStep | PlaceStep | TrialStep | WledStep;

/** The order in which an LED takes the bytes that the wall sends. */
type OrderOf = (led: number) => string;

export function firstStep(build: Build): Step {
  const { current, usesWled } = build;
  const orders = current.panels?.color_orders;
  if (!orders || usesWled) return colorStep(build, []);
  const { panel } = stridesOf({ ...build, ...current });
  return placesStep(
    build,
    current.color_order,
    (led) => orders[Math.floor((led - current.skip) / panel)] ?? current.color_order,
  );
}

/** `known` holds the colours of each LED's first bytes. Two of them give the third. */
function colorStep(build: Build, known: Primary[]): Step {
  const { hasWhite, usesWled } = build;
  const choices = PRIMARIES.filter((color) => !known.includes(color));
  if (choices.length === 1) {
    const [seen, white] = [[...known, ...choices].join(""), hasWhite ? "W" : ""];
    if (usesWled && seen !== "RGB") return { kind: "wled", seen };
    const order = (usesWled ? build.current.color_order.slice(0, 3) : seen) + white;
    return placesStep(build, order as ColorOrder, () => seen + white);
  }
  const { skip } = build.current;
  const end = skip + Math.min(COLOR_SAMPLE_LEDS, build.width * build.height);
  // The first LED may be a spare one, with a colour order of its own.
  const first = Math.min(Math.max(1, skip), end - 1);
  const channel = known.length as 0 | 1;
  return {
    kind: "color",
    probe: {
      white: hasWhite,
      leds: Array.from({ length: end - first }, (_, i) => ({ led: first + i, channel })),
    },
    choices,
    answer: (color: Primary): Step => colorStep(build, [...known, color]),
    mixed: (): Step => (usesWled ? { kind: "wled" } : firstStep({ ...build, hasWhite: !hasWhite })),
  };
}

function placesStep(build: Build, color_order: ColorOrder, orderOf: OrderOf): Step {
  const { gap, skip, panels } = build.current;
  const inquiryInto = (skips: number[], unseen: number[] = []): Inquiry => ({
    candidates: candidatesFor({ ...build, gap, color_order }, build.mayHavePanels, skips),
    unseen,
  });
  // Panels with their own colour orders can be lit in the right colours only if their first LED is known.
  if (skip > 1 || panels?.color_orders) return stepAfter(inquiryInto([skip]), orderOf);
  return {
    ...placeStep(inquiryInto([0]), { light: 0 }, orderOf),
    // A first LED that is not on the wall is probably a spare. Later answers will show if it is only hidden.
    skip: (): Step => stepAfter(inquiryInto([1, 0], [0]), orderOf),
  };
}

function stepAfter(inquiry: Inquiry, orderOf: OrderOf): Step {
  const { width: _width, height: _height, ...wiring } = inquiry.candidates[0];
  const question = nextQuestion(inquiry);
  return question ? placeStep(inquiry, question, orderOf) : { kind: "trial", wiring };
}

function placeStep(inquiry: Inquiry, question: Question, orderOf: OrderOf): PlaceStep {
  return {
    kind: "place",
    probe: probeFor(question, orderOf),
    isPair: question.origin !== undefined,
    spots: possibleSpots(inquiry, question),
    answer: (spot: number): Step => stepAfter(answered(inquiry, question, spot), orderOf),
    skip: (): Step => stepAfter(skipped(inquiry, question), orderOf),
  };
}

/** Red and blue, because the commonest colour blindness confuses red with green. */
function probeFor({ light, origin }: Question, orderOf: OrderOf): WizardProbe {
  const lit = (led: number, color: Primary): Probe["leds"][number] => ({
    led,
    channel: orderOf(led).indexOf(color) as 0 | 1 | 2,
  });
  const leds = origin === undefined ? [lit(light, "B")] : [lit(origin, "R"), lit(light, "B")];
  return { white: orderOf(light).endsWith("W"), leds };
}
