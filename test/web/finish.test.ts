import axe from "axe-core";
import { expect, test } from "vitest";
import { openPage, PHONE, sees, signIn, tap } from "./browser.ts";
import { folderWithFinds } from "./collection.ts";
import { tour } from "./tour.ts";
import { stillWall } from "./walls.ts";

test("at 320 px every screen fits across, and has no serious axe findings", async (context) => {
  const wall = await stillWall({ stateDir: folderWithFinds() });
  const page = await openPage(context, wall.url, { ...PHONE, viewport: { width: 320, height: 568 } });
  const findings: string[] = [];
  await tour(page, wall.pin, async (screen) => {
    if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
    for (const { impact, id, nodes } of violations) {
      if (impact === "serious" || impact === "critical")
        findings.push(`${screen}: ${id} in ${nodes[0].html}`);
    }
    if ((await page.evaluate(() => document.documentElement.scrollWidth)) > 320)
      findings.push(`${screen}: too wide`);
  });
  expect(findings).toEqual([]);
});

test("the first screen fits a phone of 390x844, for a guest and for the owner", async (context) => {
  const wall = await stillWall({ width: 16, height: 16, theme: "age", stateDir: folderWithFinds() });
  const page = await openPage(context, wall.url, { ...PHONE, viewport: { width: 390, height: 844 } });
  const height = () => page.evaluate(() => document.documentElement.scrollHeight);
  await sees(page, "New today");
  expect(await height()).toBe(844);
  await signIn(page, wall.pin);
  await tap(page, "Back");
  await sees(page, "Keep it up");
  expect(await height()).toBe(844);
});

test("the manifest and its icons are there for the home screen", async (context) => {
  const wall = await stillWall();
  const page = await openPage(context, wall.url);
  const { errors, data } = await (await page.context().newCDPSession(page)).send("Page.getAppManifest");
  expect(errors).toEqual([]);
  const { display, icons } = JSON.parse(data);
  expect(display).toBe("standalone");
  const widths = icons.map(async ({ src }) =>
    Buffer.from(await (await fetch(`${wall.url}/${src}`)).arrayBuffer()).readUInt32BE(16),
  );
  expect(await Promise.all(widths)).toEqual([192, 512]);
});
