import { expect, test } from "vitest";
import { buttonOn, openPage, PHONE, paste, sees, signIn, tap } from "./browser.ts";
import { GLIDER, rowsWith, stillWall } from "./walls.ts";

test("a wrong PIN is refused; the right one outlasts a reload, and is not what is stored", async (context) => {
  const wall = await stillWall();
  const page = await openPage(context, wall.url);
  await tap(page, "Owner");
  await page.keyboard.insertText(wall.pin === "000000" ? "111111" : "000000");
  expect(await page.locator(".fault").innerText()).toMatch(/^[^`]*PIN[^`]*$/);
  await page.keyboard.insertText(wall.pin);
  await sees(page, "Brightness");
  expect(await page.evaluate(() => Object.values(localStorage))).not.toContain(wall.pin);

  await page.reload();
  await tap(page, "Resume", "Pause", "Keep it up");
  await sees(page, "Paused · kept up");
  expect(await wall.state()).toMatchObject({ pauseLapses: false, playing: { kept: true } });
  await tap(page, "Keep it up");
  await expect.poll(async () => (await wall.state()).playing.kept).toBe(false);

  await tap(page, "Owner", "Sign out");
  await sees(page, "Put yours on the wall");
  expect(await buttonOn(page, "Keep it up").count()).toBe(0);
});

test("each setting is saved as it changes, and a refused one springs back", async (context) => {
  const wall = await stillWall();
  const page = await openPage(context, wall.url, { ...PHONE, timezoneId: "Australia/Sydney" });
  await signIn(page, wall.pin);
  await page.getByRole("slider", { name: "Brightness" }).press("End");
  await page.getByRole("slider", { name: "Speed" }).press("ArrowRight");
  await page.getByRole("radio", { name: "By age" }).tap();
  await page.getByLabel("Shuffle").tap();
  for (const name of ["Ember", "Wrap around", "Dim"]) await page.getByRole("radio", { name }).tap();
  await tap(page, "HighLife", "This device");
  await page.getByLabel("From").fill("21:30");
  await page.keyboard.press("Enter");
  await expect
    .poll(async () => (await wall.request("GET", "/api/settings")).body)
    .toMatchObject({
      brightness: 100,
      speed: 10,
      theme: "age",
      palette: "ember",
      edges: "wrap",
      rule: "B36/S23",
      night: { mode: "dim", start: "21:30", time_zone: "Australia/Sydney" },
    });

  await page.getByLabel("Rule").fill("B0/S8");
  await page.keyboard.press("Enter");
  await sees(page, 'The rule "B0/S8" has B0');
  await expect.poll(() => page.getByLabel("Rule").inputValue()).toBe("B36/S23");
  for (const [label, typed, refusal] of [
    ["Time zone", "Mars/Olympus", "knows no time zone “Mars/Olympus”"],
    ["Until", "21:30", "must begin and end at different times"],
  ]) {
    await page.getByLabel(label).fill(typed);
    await page.keyboard.press("Enter");
    await sees(page, refusal);
  }
});

test("the owner saves a pattern as placed and a recent start, guests can play them, and only the owner deletes", async (context) => {
  const wall = await stillWall();
  const soup = await wall.rows();
  const [owner, guest] = [await openPage(context, wall.url), await openPage(context, wall.url)];
  const saveAs = async (name: string) => {
    await tap(owner, "Save to the library");
    await owner.keyboard.insertText(name);
    await owner.keyboard.press("Enter");
    await owner.getByLabel("Name").waitFor({ state: "detached" });
    await tap(owner, "Back");
  };
  await signIn(owner, wall.pin);
  await tap(owner, "Back", "Recent starts");
  await saveAs("That soup");
  await paste(owner, GLIDER.join("\n"));
  await tap(owner, "Move right", "Flip");
  await saveAs("My ship");

  await tap(guest, "Library", "My ship");
  await sees(guest, "5 cells");
  expect(await guest.getByRole("button", { name: /Delete|Save/ }).count()).toBe(0);
  await tap(guest, "Play on the wall");
  await expect.poll(wall.rows).toEqual(rowsWith([".*.", "*..", "***"], 29, 8));
  await tap(guest, "Library", "That soup", "Play on the wall");
  await expect.poll(wall.rows).toEqual(soup);

  owner.once("dialog", (dialog) => void dialog.accept());
  await tap(owner, "Library", "My ship", "Delete");
  await sees(owner, /Saved on this wall\s+That soup\s+\d+\s×\s\d+\s+Ships/);
});

test("on a wall for watching, a guest is offered only the sign-in", async (context) => {
  const wall = await stillWall({ config: 'web.guests = "watch"' });
  const page = await openPage(context, wall.url);
  await sees(page, "This wall is for watching");
  expect(await page.getByRole("button", { name: /Step|Randomize|Library/ }).count()).toBe(0);
  await tap(page, "Sign in");
  await page.keyboard.insertText(wall.pin);
  await tap(page, "Step");
  await sees(page, /Generation\s+1\b/);
});

test("the QR card shows the wall's address and its code, and warns of a loopback one", async (context) => {
  const wall = await stillWall();
  const page = await openPage(context, wall.url);
  await signIn(page, wall.pin);
  await page.getByRole("link", { name: "QR card" }).tap();
  await sees(page, (await wall.request("GET", "/api/address")).body.url);
  await sees(page, "Phones cannot reach this address");
  await expect
    .poll(() => page.locator(".qr:visible").evaluate((qr: HTMLImageElement) => qr.naturalWidth))
    .toBeGreaterThan(0);
});
