import { buildSync } from "esbuild";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { COLOR_ORDERS, CORNERS, DIRECTIONS, layoutOf, type Matrix } from "../../src/render/layout.ts";
import { cellOf } from "../../web/wizard/chain.ts";
import type { Step } from "../../web/wizard/steps.ts";
import { colorSeen, EYES, spotSeen, wallWiredAs } from "./viewer.ts";

// Bundled as the page is, since the test runner's module wrappers make its loops several times slower.
const [bundle] = buildSync({
  entryPoints: ["web/wizard/steps.ts"],
  bundle: true,
  format: "esm",
  write: false,
}).outputFiles;
const { firstStep } = await import(`data:text/javascript;base64,${btoa(bundle.text)}`);

const ROUTES = CORNERS.flatMap((start) =>
  DIRECTIONS.flatMap((direction) => [true, false].map((serpentine) => ({ start, direction, serpentine }))),
);
const FLIPS = [false, true].flatMap((flip_alternate_columns) =>
  [false, true].map((flip_alternate_rows) => ({ flip_alternate_rows, flip_alternate_columns })),
);
const PLAIN = { ...ROUTES[0], skip: 0, gap: 0, rotate: 0, mirror: false, color_order: "GRB" } as const;

/** Runs the wizard on walls of one size. Steps are plain data, so walls that answer alike can share them. */
function wizardFor(build) {
  const steps = new Map<string, Step>([
    [
      "",
      firstStep({
        current: { ...PLAIN, gap: build.gap ?? 0, skip: build.skip ?? 0 },
        hasWhite: false,
        ...build,
      }),
    ],
  ]);
  return (truth: Matrix, eye = EYES.casual, deadLeds: number[] = []) => {
    const shows = wallWiredAs(truth);
    let answers: (string | number | undefined)[] = [];
    let step = steps.get("");
    while (step.kind !== "trial") {
      const { leds, white } = step.probe;
      if (leds.some(({ led }) => led >= truth.width * truth.height + (build.skip ?? 0)))
        throw new Error("The API refuses this LED");
      const working = leds.filter(({ led }) => !deadLeds.includes(led));
      const lights = shows(working.map(({ led, channel }) => [led * (white ? 4 : 3) + channel, 255]));
      const answer = step.kind === "color" ? colorSeen(lights) : spotSeen(lights, step.isPair, truth, eye);
      answers = [...answers, answer];
      if (answers.length > 30) throw new Error(`The wizard never ends on ${JSON.stringify(truth)}`);
      if (!steps.has(answers.join("/"))) steps.set(answers.join("/"), respond(step, answer));
      step = steps.get(answers.join("/"));
    }
    const found = { ...truth, panels: undefined, ...step.wiring };
    const isRight = found.color_order === truth.color_order && sameLayout(found, truth);
    return { truth, wiring: step.wiring, isRight, questions: answers.length };
  };
}

function respond(step, answer) {
  if (answer === "mixed") return step.mixed();
  if (answer === undefined) return step.skip();
  if (!(step.choices ?? step.spots).includes(answer))
    throw new Error(`${answer} was seen, but is not offered`);
  return step.answer(answer);
}

function sameLayout(a: Matrix, b: Matrix) {
  const [first, second] = [a, b].map((matrix) => layoutOf(matrix).ledOfCell);
  return first.every((led, cell) => led === second[cell]);
}

function expectAllFound(results, mostQuestions: number) {
  expect(results.filter(({ isRight }) => !isRight).slice(0, 2)).toEqual([]);
  expect(Math.max(...results.map(({ questions }) => questions))).toBeLessThanOrEqual(mostQuestions);
}

function eyeFor(index: number) {
  return Object.values(EYES)[index % 3];
}

function everyTiling(width: number, height: number, panel: { width: number; height: number }, gap = 0) {
  return ROUTES.flatMap((chain) =>
    FLIPS.flatMap((flips) =>
      ROUTES.map((route) => {
        return {
          ...PLAIN,
          width,
          height,
          gap,
          ...route,
          panels: { ...panel, ...chain, ...flips },
        };
      }),
    ),
  );
}

test("cellOf reverses the wall's own layout, and gives unused LEDs no cell", () => {
  const side = fc.integer({ min: 1, max: 5 });
  const route = fc.constantFrom(...ROUTES);
  const walls = fc.tuple(
    side,
    side,
    side,
    side,
    route,
    route,
    fc.nat(2),
    fc.constantFrom(...FLIPS),
    fc.boolean(),
  );
  fc.assert(
    fc.property(walls, ([width, height, across, down, inner, chain, gap, flips, isTiled]) => {
      const panels = isTiled ? { width, height, ...chain, ...flips } : undefined;
      const matrix = {
        ...PLAIN,
        ...inner,
        width: width * across,
        height: height * down,
        gap,
        panels,
        skip: down % 3,
      };
      const { ledOfCell, ledCount } = layoutOf(matrix);
      const found = Array.from({ length: ledCount + 1 }, (_, led) => cellOf(matrix, led));
      const cells = found.map((cell) => (cell ? cell.y * matrix.width + cell.x : -1));
      expect(cells).toEqual(found.map((_, led) => ledOfCell.indexOf(led)));
    }),
  );
});

describe("a wall in one piece", () => {
  const walls = [
    { width: 8, height: 8, gap: 0 },
    { width: 16, height: 16, gap: 0 },
    { width: 32, height: 8, gap: 0 },
    { width: 60, height: 20, gap: 0 },
    { width: 60, height: 20, gap: 2 },
    { width: 29, height: 42, gap: 0 },
    { width: 6, height: 4, gap: 1 },
    { width: 30, height: 1, gap: 0 },
  ];

  test.for(walls)("$width x $height, gap $gap: every route and colour order", (wall) => {
    const solve = wizardFor({ ...wall, mayHavePanels: false });
    const truths = ROUTES.flatMap((route) =>
      COLOR_ORDERS.map((color_order) => ({ ...PLAIN, ...wall, ...route, color_order })),
    );
    const results = truths.map((truth, i) => solve(truth, eyeFor(i)));
    // RGBW takes one more, as this owner did not mention the white channel.
    expectAllFound(
      results.filter(({ truth }) => truth.color_order.length === 3),
      5,
    );
    expectAllFound(results, 6);
  });

  test.for(walls)("$width x $height, gap $gap: an owner who is not sure gets no needless panels", (wall) => {
    const solve = wizardFor({ ...wall, mayHavePanels: true });
    const results = ROUTES.map((route) => solve({ ...PLAIN, ...wall, ...route }));
    expectAllFound(results, wall.gap > 0 ? 15 : 12);
    expect(results.filter(({ wiring }) => wiring.panels)).toEqual([]);
  });

  test.for(walls)("$width x $height, gap $gap: a spare first LED is found, and so is its removal", (wall) => {
    for (const skip of [0, 1]) {
      const solve = wizardFor({ ...wall, skip: 1 - skip, mayHavePanels: false });
      expectAllFound(
        ROUTES.map((route, i) => solve({ ...PLAIN, ...wall, ...route, skip }, eyeFor(i))),
        6,
      );
    }
  });

  test("several spare LEDs are taken from the config", () => {
    const wall = { width: 16, height: 16, skip: 12 };
    const solve = wizardFor({ ...wall, mayHavePanels: false });
    expectAllFound(
      ROUTES.map((route) => solve({ ...PLAIN, ...wall, ...route })),
      4,
    );
  });

  test("RGB LEDs are found out when the owner wrongly says that they have white", () => {
    const solve = wizardFor({ width: 16, height: 16, hasWhite: true, mayHavePanels: false });
    expect(solve({ ...PLAIN, width: 16, height: 16 }).wiring.color_order).toBe("GRB");
  });

  test.for([0, 1, 59, 60])("LED %i being dead only changes the questions", (dead) => {
    const solve = wizardFor({ width: 60, height: 20, mayHavePanels: false });
    const results = ROUTES.map((route) =>
      solve({ ...PLAIN, width: 60, height: 20, ...route }, EYES.casual, [dead]),
    );
    expectAllFound(results, 6);
  });
});

describe("a wall of panels", () => {
  test.for([
    [16, 16, 8, 8, 0],
    [32, 8, 8, 8, 0],
    [32, 32, 16, 16, 0],
    [32, 32, 16, 16, 1],
    [32, 32, 32, 8, 0],
    [32, 32, 8, 32, 0],
    [48, 48, 16, 16, 0],
    [64, 16, 32, 8, 0],
    [60, 20, 20, 10, 0],
  ])(
    "%i x %i from %i x %i, gap %i: every route through the panels and between them",
    ([w, h, width, height, gap]) => {
      const solve = wizardFor({ width: w, height: h, gap, mayHavePanels: true });
      // Flipped columns double the walls, so a sample of those is enough.
      const truths = everyTiling(w, h, { width, height }, gap).filter(
        ({ panels }, i) => !panels.flip_alternate_columns || i % 11 === 0,
      );
      expectAllFound(
        truths.map((truth, i) => solve(truth, eyeFor(i))),
        11,
      );
    },
  );

  test("a spare first LED is found before panels too", () => {
    const solve = wizardFor({ width: 16, height: 16, mayHavePanels: true });
    const truths = everyTiling(16, 16, { width: 8, height: 8 }).filter((_, i) => i % 13 === 0);
    expectAllFound(
      truths.map((truth, i) => solve({ ...truth, skip: 1 }, eyeFor(i))),
      11,
    );
  });

  test("8 x 32 panels side by side, with every second one upside down, are called that", () => {
    const panels = { width: 8, height: 32, ...ROUTES[0], ...FLIPS[2] };
    const truth = { ...PLAIN, width: 32, height: 32, panels };
    expect(wizardFor({ width: 32, height: 32, mayHavePanels: true })(truth).wiring.panels).toEqual(panels);
  });

  test("four 16 x 16 panels are called that, though two of 32 x 16 would light the same LEDs", () => {
    const panels = { width: 16, height: 16, ...ROUTES[1], ...FLIPS[0] };
    const truth = { ...PLAIN, width: 32, height: 32, direction: "columns", panels };
    expect(wizardFor({ width: 32, height: 32, mayHavePanels: true })(truth).wiring.panels).toEqual(panels);
  });
});
