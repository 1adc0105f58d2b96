import axe from "axe-core";
import { expect, test } from "vitest";
import { openPage, PHONE } from "./browser.ts";
import { tour } from "./tour.ts";
import { stillWall } from "./walls.ts";

test("at 320 px every screen fits across, and has no serious axe findings", async (context) => {
  const wall = await stillWall();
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
