import type { Page } from "playwright-core";
import { expect } from "vitest";
import type { Matrix } from "../../src/render/layout.ts";
import { buttonOn } from "./browser.ts";
import { colorSeen, EYES, spotSeen, wallWiredAs } from "./viewer.ts";

const COLORS = { R: "Red", G: "Green", B: "Blue", mixed: "A mix" };

export const PLAIN = { skip: 0, gap: 0, rotate: 0, mirror: false } as const;
export const SNAKE = { start: "top-left", direction: "rows", serpentine: true } as const;

/** Two taps on one spot, as quick as a finger's. */
export async function tapTwice(target) {
  await target.tap({ trial: true });
  const { x, y, width, height } = await target.boundingBox();
  // Within the page, so that a busy machine cannot stretch the gap.
  await target.page().evaluate(
    async ([x, y]) => {
      for (const waitMs of [300, 0]) {
        const element = document.elementFromPoint(x, y);
        element.dispatchEvent(new PointerEvent("pointerdown", { clientX: x, clientY: y, bubbles: true }));
        element.closest("button")?.click();
        await new Promise((resolve) => setTimeout(resolve, waitMs));
      }
    },
    [x + width / 2, y + height / 2],
  );
}

/** An owner who answers the wizard by looking at LEDs that are really wired as `truth`, and hold `bytes()`. */
export function wizardOwner(page: Page, truth: Matrix, bytes: () => ArrayLike<number>) {
  const shows = wallWiredAs(truth);
  const lights = () => shows(Array.from(bytes()).entries());
  const question = () => page.locator(".wizard:enabled h2").innerText();

  // Only for waiting until the LEDs have caught up with the page: answers come from `lights` alone.
  const litBytes = () => Array.from(bytes()).flatMap((value, place) => (value > 0 ? [place] : []));
  let probedBytes: number[];
  page.on("request", (request) => {
    if (!request.url().endsWith("/probe")) return;
    const { leds, white } = request.postDataJSON();
    probedBytes = leds.map(({ led, channel }) => led * (white ? 4 : 3) + channel);
  });
  const seesProbe = () => expect.poll(litBytes).toEqual(probedBytes);

  async function answer(touch = (target) => target.tap()) {
    const words = await question();
    await seesProbe();
    if (words.includes("What colour")) return touch(buttonOn(page, COLORS[colorSeen(lights())]));
    const spot = spotSeen(lights(), words.startsWith("Which way"), truth, EYES.casual);
    return touch(spot === undefined ? buttonOn(page, "I can’t see") : page.locator(".spots > *").nth(spot));
  }

  async function answerUntilTheF(touch?) {
    while (!(await question()).includes("an F")) await answer(touch);
  }

  const corners = [
    { x: 0, y: 0, color: "R" },
    { x: truth.width - 1, y: 0, color: "G" },
    { x: 0, y: truth.height - 1, color: "B" },
  ];
  const seesTheCorners = () => expect.poll(lights).toEqual(expect.arrayContaining(corners));
  const picture = () =>
    lights()
      .map(({ x, y, color }) => `${color} ${x},${y}`)
      .sort();
  return { lights, picture, question, answer, answerUntilTheF, seesProbe, seesTheCorners };
}
