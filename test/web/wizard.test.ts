import { parse } from "smol-toml";
import { expect, test } from "vitest";
import type { Matrix } from "../../src/render/layout.ts";
import { startWall } from "../support/wall.ts";
import { buttonOn, openPage, sees, signIn, tap } from "./browser.ts";
import { GLIDER, stillWall } from "./walls.ts";
import { PLAIN, SNAKE, tapTwice, wizardOwner } from "./wizard-owner.ts";

const SMALL = { ...PLAIN, ...SNAKE, width: 16, height: 16, start: "bottom-right", color_order: "RGB" };

/** An owner at the wizard's first screen, before LEDs that are really wired as `truth`. */
async function ownerBefore(context, truth: Matrix, started = stillWall(truth)) {
  const wall = await started;
  const page = await openPage(context, wall.url);
  await signIn(page, wall.pin);
  await tap(page, "Wiring");
  const settings = async () => (await wall.request("GET", "/api/settings")).body;
  return { wall, page, settings, ...wizardOwner(page, truth, () => wall.chain().bytes) };
}

test.for([
  [
    "strips",
    "One piece",
    { width: 60, height: 20, start: "bottom-right", direction: "rows", serpentine: true, color_order: "RGB" },
  ],
  ["a panel behind a spare LED", "One piece", { ...SMALL, skip: 1 }],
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
])("the wizard works out %s from what a viewer sees", async ([, build, wiring], context) => {
  const truth = { ...PLAIN, ...wiring };
  const { wall, page, picture, answerUntilTheF, seesTheCorners } = await ownerBefore(context, truth);
  await tap(page, build);
  await answerUntilTheF();
  await seesTheCorners();

  await tap(page, "Yes, keep");
  await page.getByText("For the config file").tap();
  await sees(page, "first delete the file’s [matrix]");
  expect(parse(await page.locator("pre").innerText()).matrix).toMatchObject(wiring);
  await wall.post("/api/pattern?at=2,1", GLIDER.join("\n"));
  await expect.poll(picture).toEqual(["G 2,3", "G 3,1", "G 3,3", "G 4,2", "G 4,3"]);
});

test("going back, skipping, an F left unconfirmed and leaving all keep the old wiring", async (context) => {
  const { wall, page, lights, question, answer, answerUntilTheF, settings } = await ownerBefore(
    context,
    SMALL,
  );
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

test("a double tap answers one question, and never confirms the F", async (context) => {
  const { page, question, answer, settings } = await ownerBefore(context, SMALL);
  const before = await settings();
  await tapTwice(buttonOn(page, "One piece"));
  for (let number = 1; !(await question()).includes("an F"); number++) {
    await sees(page, new RegExp(`Question ${number}`, "i"));
    await answer(tapTwice);
  }
  expect(await settings()).toEqual(before);
});

test("guests are told that the wizard hides their pattern, and a reload gives the wall back", async (context) => {
  const { wall, page, question } = await ownerBefore(context, SMALL);
  await tap(page, "One piece");
  await question();
  const guest = await openPage(context, wall.url);
  await sees(guest, "The owner is checking the wiring");
  // Only the page's parting word can end this one in time.
  await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
  await wall.post("/api/wiring/probe", { leds: [{ led: 0, channel: 0 }] }, wall.pin);
  await page.reload();
  await expect.poll(async () => (await wall.state()).covered).toBe(false);
});

test("its lights show on a wall that is off and at 0% brightness", async (context) => {
  const wall = startWall({ config: "matrix = { width = 16, height = 16 }\nlook.brightness = 0" });
  const { page, answerUntilTheF, seesTheCorners } = await ownerBefore(context, SMALL, wall);
  const { post, pin } = await wall;
  expect((await post("/api/off", undefined, pin)).body.on).toBe(false);
  await tap(page, "One piece");
  await answerUntilTheF();
  await seesTheCorners();
});

test("on ddp it says what to choose in WLED, and then reports no colour order", async (context) => {
  const config = 'display = { driver = "ddp", ddp = [{ host = "127.0.0.1" }] }\nbuttons.driver = "none"';
  // WLED is set to GRB and the LEDs are BRG, so red shows as red, green as blue and blue as green.
  const truth = { ...SMALL, color_order: "RBG" };
  const first = await ownerBefore(context, truth, stillWall({ ...truth, config }));
  const { wall, page, settings } = first;
  await tap(page, "One piece");
  await first.answer();
  await first.answer();
  await sees(page, "GRB to BRG");

  const mended = wizardOwner(page, SMALL, () => wall.chain().bytes);
  await tap(page, "Check again");
  await mended.answerUntilTheF();
  await mended.seesTheCorners();
  await tap(page, "Yes, keep");
  await sees(page, "The wiring is saved");
  expect(await page.locator("fieldset.wizard").textContent()).not.toMatch(/colou?r.order/);
  expect((await settings()).wiring).toMatchObject({ start: "bottom-right", color_order: "GRB" });
});

test("panels with their own colour orders in the file are probed by them, and keep them", async (context) => {
  const color_orders = ["BRG", "GBR"];
  const panels = {
    width: 8,
    height: 8,
    ...SNAKE,
    start: "top-right",
    flip_alternate_rows: false,
    color_orders,
  };
  const truth = { ...SMALL, color_order: "GRB", panels };
  const config = `[matrix]\nwidth = 16\nheight = 16\npanels = { width = 8, height = 8, color_orders = ["BRG", "GBR"] }`;
  const { page, answerUntilTheF, seesTheCorners, settings } = await ownerBefore(
    context,
    truth,
    startWall({ config }),
  );
  await tap(page, "Several panels");
  await answerUntilTheF();
  await seesTheCorners();
  await tap(page, "Yes, keep");
  await sees(page, "The wiring is saved");
  expect((await settings()).wiring).toMatchObject({ color_order: "GRB", panels: { color_orders } });
});

test("a probe that is not sent again ends by itself", async () => {
  const wall = await stillWall();
  const probe = (seconds) =>
    wall.post("/api/wiring/probe", { leds: [{ led: 0, channel: 0 }], seconds }, wall.pin);
  expect([(await probe(121)).status, (await probe(1)).status]).toEqual([400, 200]);
  await expect.poll(async () => (await wall.state()).covered).toBe(false);
});
