// Words that come drawn already.
import { expect, test } from "vitest";
import { rowsWith, stillWall } from "../web/walls.ts";

const smallWall = () => stillWall({ width: 8, height: 6 });

test("the wall names what its font lacks, whether or not it can draw the rest", async () => {
  const { post } = await stillWall();
  const preview = async (text) => (await post("/api/preview?as=words", text)).body;
  expect((await preview("Zoë")).lacking).toEqual([]);
  expect((await preview("Hương 🎉")).lacking).toEqual(["🎉", "ư", "ơ"]);
  expect((await preview("小明")).error).toMatchObject({ code: "bad-words", lacking: ["小", "明"] });
});

test("lettering is centred if it fits, and otherwise scrolls to its last column, blank or not", async () => {
  const { post, state } = await smallWall();
  const { body } = await post("/api/pattern?as=lettering&name=Маша", "*..*\r\n****\r\n");
  expect(body).toMatchObject({
    format: "words",
    rows: rowsWith(["*..*", "****"], 2, 2, 8, 6),
    playing: { name: "Маша" },
  });
  await post("/api/pattern?as=lettering", "***************..**.....");
  expect(await state()).toMatchObject({ rows: rowsWith(["**"], 1, 2, 8, 6), playing: { name: null } });
  await expect.poll(state).toMatchObject({ scrolling: true });
});

test("lettering that is read from right to left ends on its left", async () => {
  const { post, state } = await smallWall();
  await post("/api/pattern?as=lettering-rtl", ".**.....***************");
  expect(await state()).toMatchObject({ rows: rowsWith(["**"], 1, 2, 8, 6) });
  await expect.poll(state).toMatchObject({ scrolling: true });
});

test("lettering that is too high, too long, empty or not a picture is refused, and so is a guest's under the library rule", async () => {
  const { post, state, change } = await smallWall();
  const before = await state();
  for (const body of ["*\n".repeat(7), "*".repeat(481), "Anna", "", "..."])
    expect((await post("/api/pattern?as=lettering", body)).status, body).toBe(400);
  expect(await state()).toEqual(before);
  await change({ guests: "library" });
  expect((await post("/api/pattern?as=lettering", "***")).status).toBe(401);
});
