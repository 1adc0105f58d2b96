// What the preview shows of an addition, and where Add puts it.
import { expect, test } from "vitest";
import { openPage, PLAY, paste, sees, seesNo, shows, tap, touchCells } from "./browser.ts";
import { GLIDER, stillWall } from "./walls.ts";

const mainButton = (page) => page.locator(".send .primary strong").innerText();
const addPreview = async (wall, at, rows) =>
  (await wall.post(`/api/preview?add=1&at=${at}`, rows.join("\n"))).body;

test("Add finds room beside a pulsar, as the preview and the forecast show, until the pattern is moved", async (context) => {
  const wall = await stillWall();
  await wall.post("/api/patterns/Pulsar/play");
  const page = await openPage(context, wall.url);
  const free = await addPreview(wall, "free", GLIDER);
  await paste(page, GLIDER.join("\n"));
  await page.getByLabel("Show it added").check();
  await sees(page, /Together: .*repeats every 3 generations[\s\S]*5 cells.*Add looks for room/);
  await shows(page, ".preview", free.rows);
  const colorsShown = await page.locator(".preview canvas:not(.glow)").evaluate((canvas) => {
    const pitch = canvas.width / 60;
    const at = (cell) => [cell % 60, Math.floor(cell / 60)].map((place) => (place + 0.5) * pitch);
    return Array.from(
      { length: 1200 },
      (_, cell) => canvas.getContext("2d").getImageData(...at(cell), 1, 1).data[1],
    );
  });
  expect(colorsShown.filter((green) => green > 200)).toHaveLength(5);

  await page.getByLabel("Show it added").uncheck();
  await seesNo(page, "Together");
  expect(await mainButton(page)).toBe(PLAY);
  await tap(page, "Add");
  await expect.poll(wall.rows).toEqual(free.rows);

  await tap(page, "Paste");
  await page.getByLabel("Show it added").check();
  await sees(page, "Together");
  const { x, y } = (await addPreview(wall, "free", GLIDER)).box;
  await touchCells(page, ".preview", [x, y], [29, 9]);
  const moved = await addPreview(wall, "29,9", GLIDER);
  await shows(page, ".preview", moved.rows);
  await seesNo(page, "looks for room");
  await tap(page, "Add");
  await expect.poll(wall.rows).toEqual(moved.rows);
});

test("the preview of an addition follows the wall to its next start, and Add waits for scrolling words", async (context) => {
  const wall = await stillWall();
  const page = await openPage(context, wall.url);
  await paste(page, "**\n**");
  await page.getByLabel("Show it added").check();
  await sees(page, "Together");
  await wall.post("/api/pattern?edges=wrap", "x = 3, y = 1, rule = B36/S23\n3o!");
  await sees(page, /Together: Repeats every 2.*\s+4 cells.*rule B36\/S23 · edges wrap/);

  await wall.post("/api/pattern?as=words", "W".repeat(40));
  await tap(page, "Add");
  await sees(page, "It will appear when the words have scrolled past.");
});

test("a guest's own ship gets wrapped edges, unless they decline; the API's default stays", async (context) => {
  const wall = await stillWall();
  const page = await openPage(context, wall.url);
  await paste(page, GLIDER.join("\n"));
  await sees(page, /Ship: wrap edges\s+Repeats every 240 generations[\s\S]*edges wrap/);
  await tap(page, PLAY);
  await expect.poll(wall.state).toMatchObject({ population: 5, edges: "wrap" });

  await tap(page, "Paste");
  await page.getByLabel("Ship: wrap edges").uncheck();
  await sees(page, "Comes to rest");
  await tap(page, "Move left", PLAY);
  await expect.poll(wall.state).toMatchObject({ population: 5, edges: "dead" });

  await tap(page, "Draw");
  await wall.post("/api/pattern", GLIDER.join("\n"));
  await tap(page, "Copy the wall");
  await page.getByLabel("Show it added").uncheck();
  await page.getByLabel("Ship: wrap edges").uncheck();
  await tap(page, "Place", PLAY);
  await expect.poll(wall.state).toMatchObject({ playing: { name: "A drawing" }, edges: "dead" });

  await paste(page, "***");
  await sees(page, "Repeats every 2 generations");
  await seesNo(page, /Ship|edges wrap/);
  expect((await wall.post("/api/pattern", GLIDER.join("\n"))).body.edges).toBe("dead");
});
