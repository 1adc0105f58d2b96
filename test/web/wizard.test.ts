import { parse } from "smol-toml";
import { expect, test } from "vitest";
import type { Matrix } from "../../src/render/layout.ts";
import { buttonOn, openPage, sees, signIn, tap } from "./browser.ts";
import { colorSeen, EYES, spotSeen, wallWiredAs } from "./viewer.ts";
import { GLIDER, stillWall } from "./walls.ts";

const PLAIN = { gap: 0, rotate: 0, mirror: false } as const;
const SNAKE = { start: "top-left", direction: "rows", serpentine: true } as const;
const COLORS = { R: "Red", G: "Green", B: "Blue", mixed: "A mix" };

/** An owner at the wizard's first screen, before LEDs that are really wired as `truth`. */
async function ownerBefore(context, truth: Matrix) {
  const wall = await stillWall(truth);
  const page = await openPage(context, wall.url);
  await signIn(page, wall.pin);
  await tap(page, "Wiring");
  const shows = wallWiredAs(truth);
  const lights = () => shows(wall.chain().bytes.entries());
  const question = () => page.locator(".wizard:enabled h2").innerText();

  // Only for waiting until the LEDs have caught up with the page: answers come from `lights` alone.
  const litBytes = () => [...wall.chain().bytes].flatMap((value, place) => (value > 0 ? [place] : []));
  let probedBytes: number[];
  page.on("request", (request) => {
    if (!request.url().endsWith("/probe")) return;
    const { leds, white } = request.postDataJSON();
    probedBytes = leds.map(({ led, channel }) => led * (white ? 4 : 3) + channel);
  });

  /** Answers the question on show by looking at the LEDs. */
  async function answer() {
    const words = await question();
    const isPair = words.startsWith("Which way");
    await expect.poll(litBytes).toEqual(probedBytes);
    if (words.includes("What colour")) return tap(page, COLORS[colorSeen(lights())]);
    return page
      .locator(".spots > *")
      .nth(spotSeen(lights(), isPair, truth, EYES.casual))
      .tap();
  }

  async function answerUntilTheF() {
    while (!(await question()).includes("an F")) await answer();
  }
  return { wall, page, lights, question, answer, answerUntilTheF };
}

test.for([
  [
    "strips",
    "One piece",
    { width: 60, height: 20, start: "bottom-right", direction: "rows", serpentine: true, color_order: "RGB" },
  ],
  [
    "an RGBW panel",
    "One piece",
    {
      width: 32,
      height: 8,
      start: "top-right",
      direction: "columns",
      serpentine: false,
      color_order: "GRBW",
    },
  ],
  [
    "four panels, two upside down",
    "Several panels",
    {
      width: 32,
      height: 32,
      start: "bottom-left",
      direction: "rows",
      serpentine: true,
      color_order: "BRG",
      panels: { width: 16, height: 16, ...SNAKE, flip_alternate_rows: true },
    },
  ],
])("the wizard works out %s from what a viewer sees", async ([, build, wiring], context) => {
  const truth = { ...PLAIN, ...wiring };
  const { wall, page, lights, answerUntilTheF } = await ownerBefore(context, truth);
  await tap(page, build);
  await answerUntilTheF();
  const corners = [
    { x: 0, y: 0, color: "R" },
    { x: truth.width - 1, y: 0, color: "G" },
    { x: 0, y: truth.height - 1, color: "B" },
  ];
  await expect.poll(lights).toEqual(expect.arrayContaining(corners));

  await tap(page, "Yes, keep");
  expect(parse(await page.locator("pre").innerText()).matrix).toMatchObject(wiring);
  await wall.post("/api/pattern?at=2,1", GLIDER.join("\n"));
  const green = () =>
    lights()
      .map(({ x, y, color }) => `${color} ${x},${y}`)
      .sort();
  await expect.poll(green).toEqual(["G 2,3", "G 3,1", "G 3,3", "G 4,2", "G 4,3"]);
});

test("going back, skipping, an F left unconfirmed and leaving all keep the old wiring", async (context) => {
  const truth = { ...PLAIN, ...SNAKE, width: 16, height: 16, start: "bottom-right", color_order: "RGB" };
  const { wall, page, lights, question, answer, answerUntilTheF } = await ownerBefore(context, truth);
  const settings = async () => (await wall.request("GET", "/api/settings")).body;
  await expect.poll(() => lights().length).toBe((await wall.state()).population);
  const before = { settings: await settings(), lights: lights() };
  await page.clock.install();

  await tap(page, "One piece", "Blue");
  await expect.poll(question).toBe("What colour are they now?");
  await tap(page, "Back a step");
  await answer();
  await answer();
  await tap(page, "I can’t see");
  await answerUntilTheF();

  await page.clock.fastForward(31_000);
  await sees(page, "gone back to its old wiring");
  expect(await buttonOn(page, "Yes, keep").count()).toBe(0);
  await tap(page, "Show the F again");
  await sees(page, "comes back in");
  await page.goBack();
  await expect.poll(lights).toEqual(before.lights);
  expect(await settings()).toEqual(before.settings);
});

test("the wizard's code is not loaded until it is opened", async (context) => {
  const wall = await stillWall();
  const page = await openPage(context, wall.url);
  const loadedCode = async () => {
    const urls = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    const scripts = urls.filter((url) => url.endsWith(".js"));
    return (await Promise.all(scripts.map(async (url) => (await fetch(url)).text()))).join();
  };
  await signIn(page, wall.pin);
  expect(await loadedCode()).not.toContain("flip_alternate_rows");
  await tap(page, "Wiring");
  await sees(page, "How is your wall built?");
  expect(await loadedCode()).toContain("flip_alternate_rows");
});
