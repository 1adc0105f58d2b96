// What a slow board's stock gives: 100 soups with nothing scouted, and eight in a row after a minute.

import { SoupStock } from "../../../src/jobs/stock.ts";
import { fateOf } from "../../../src/life/fate.ts";
import { seededRandom } from "../../../src/life/random.ts";
import { DEFAULT_DENSITY } from "../../../src/life/soups.ts";
import { physics } from "../../support/grids.ts";
import { VirtualSearches } from "../../support/searches.ts";
import { count, cpuMsFor } from "../statistics.ts";

const [width, height] = process.argv.slice(2).map(Number);
const recipe = { width, height, density: DEFAULT_DENSITY, ...physics() };
const searches = new VirtualSearches();
const stock = new SoupStock(recipe, 0.008, searches, seededRandom(1));
const lifespansOf = (grids) => grids.map((grid) => fateOf(grid, recipe, Infinity).generation);

const unscouted = [];
const checksMs = cpuMsFor(() => unscouted.push(...count(100).map(() => stock.take("plain"))));
stock.allowScouting(true);
searches.workFor(60_000);
const scouted = lifespansOf(count(8).map(() => stock.take("plain")));
console.log(
  JSON.stringify({ unscouted: Math.min(...lifespansOf(unscouted)), checkMs: checksMs / 100, scouted }),
);
