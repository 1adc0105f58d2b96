import type { Matrix } from "../../src/render/layout.ts";
import type { Point } from "../ui/geometry.ts";
import { cellOf, stridesOf } from "./chain.ts";
import { ANY_SPOT, includes, SPOTS, spotsAround, spotsOnWall } from "./sight.ts";

/** Where is LED `light`: on the wall, or as seen from LED `origin`? */
export interface Question {
  readonly light: number;
  readonly origin?: number;
}

/** What is known so far. Each answer makes a new one, so going back is only a matter of keeping the old. */
export interface Inquiry {
  /** The wirings that agree with every answer. */
  readonly candidates: readonly Matrix[];
  /** LEDs that the owner could not see, which are not asked about again. */
  readonly unseen: readonly number[];
}

/** Questions are tried on this many candidates at most, and drawn from this many, to keep a phone quick. */
const [SAMPLE_SIZE, MODEL_COUNT] = [150, 8];

/** The question that is likely to leave the fewest candidates, or none if no question tells them apart. */
export function nextQuestion({ candidates, unseen }: Inquiry): Question | undefined {
  const sample = spread(candidates, SAMPLE_SIZE);
  const cells = new Map<number, (Point | undefined)[]>();
  const cellsOf = (led: number): (Point | undefined)[] => {
    const found = cells.get(led) ?? sample.map((candidate) => cellOf(candidate, led));
    cells.set(led, found);
    return found;
  };

  let best: { question: Question; cost: number } | undefined;
  for (const question of questionsAbout(sample, unseen)) {
    const { light, origin } = question;
    const [lights, origins] = [cellsOf(light), origin === undefined ? undefined : cellsOf(origin)];
    const cost = costOf(sample.map((wall, i) => spotsOf(wall, question, lights[i], origins?.[i])));
    if (cost < (best?.cost ?? Number.POSITIVE_INFINITY)) best = { question, cost };
  }
  return best?.question;
}

/** The answers that some candidate could give. */
export function possibleSpots({ candidates }: Inquiry, question: Question): number[] {
  const spots = candidates.reduce((all, candidate) => all | spotsFor(candidate, question), 0);
  return SPOTS.filter((spot) => includes(spots, spot));
}

export function answered(inquiry: Inquiry, question: Question, spot: number): Inquiry {
  const candidates = inquiry.candidates.filter((candidate) => includes(spotsFor(candidate, question), spot));
  return { ...inquiry, candidates };
}

export function skipped(inquiry: Inquiry, { light, origin }: Question): Inquiry {
  return { ...inquiry, unseen: [...inquiry.unseen, light, origin ?? light] };
}

function spotsFor(wall: Matrix, question: Question): number {
  const origin = question.origin === undefined ? undefined : cellOf(wall, question.origin);
  return spotsOf(wall, question, cellOf(wall, question.light), origin);
}

/** An unused LED could be anywhere, so it rules nothing out. */
function spotsOf(wall: Matrix, question: Question, light?: Point, origin?: Point): number {
  if (!light) return ANY_SPOT;
  if (question.origin === undefined) return spotsOnWall(light, wall);
  return origin ? spotsAround(origin, light) : ANY_SPOT;
}

/** Grows with the candidates that each answer would leave. Infinite if some answer would leave them all. */
function costOf(spotsByCandidate: number[]): number {
  const tally = new Map<number, number>();
  for (const spots of spotsByCandidate) tally.set(spots, (tally.get(spots) ?? 0) + 1);
  let cost = 0;
  for (const spot of SPOTS) {
    let left = 0;
    for (const [spots, count] of tally) if (includes(spots, spot)) left += count;
    if (left === spotsByCandidate.length) return Number.POSITIVE_INFINITY;
    cost += left * left;
  }
  return cost;
}

/** Wirings differ where a line or a panel ends, so those are the LEDs worth lighting. */
function questionsAbout(sample: readonly Matrix[], unseen: readonly number[]): Question[] {
  const shapes = new Map(sample.map((wall) => [JSON.stringify(stridesOf(wall)), wall]));
  const questions = new Map<string, Question>();
  for (const wall of spread([...shapes.values()], MODEL_COUNT)) {
    const { line, panel, bank } = stridesOf(wall);
    const ends = [0, line, 2 * line, panel, 2 * panel, bank, bank + panel];
    const landmarks = [
      ...new Set(ends.flatMap((end) => [end, end + 1, end - 1 - (end === line ? wall.gap : 0)])),
    ];
    const leds = landmarks
      .map((place) => wall.skip + place)
      .filter((led) => led >= 0 && led < wall.width * wall.height && !unseen.includes(led));
    for (const light of leds) questions.set(`${light}`, { light });
    for (const origin of leds) {
      for (const light of leds) if (origin < light) questions.set(`${origin} ${light}`, { origin, light });
    }
  }
  return [...questions.values()];
}

/** At most `count` items from all over the list. Steps of the golden ratio do not line up with repeats in the list. */
function spread<T>(items: readonly T[], count: number): readonly T[] {
  if (items.length <= count) return items;
  return Array.from(
    { length: count },
    (_, i) => items[Math.floor(((i * 0.618_033_988_75) % 1) * items.length)],
  );
}
