// An endless world: how long each glider in a row keeps it going.
import { GliderScout } from "../../../src/jobs/gliders.ts";
import { ALIVE } from "../../../src/life/grid.ts";
import { seededRandom } from "../../../src/life/random.ts";
import { DEFAULT_DENSITY, soup } from "../../../src/life/soups.ts";
import { World } from "../../../src/life/world.ts";
import { physics } from "../../support/grids.ts";
import { VirtualSearches } from "../../support/searches.ts";
import { cpuMsFor, median } from "../statistics.ts";

const [width, height, edges, gliderCount] = process.argv.slice(2);
const recipe = { width: Number(width), height: Number(height), density: DEFAULT_DENSITY, ...physics(edges) };
const [searches, random] = [new VirtualSearches(), seededRandom(1)];
const gliders = new GliderScout(1, searches, random);
const lifespans = [];
let world = new World(soup(recipe, random), recipe);
let restarts = 0;

function play(glider) {
  if (!glider) {
    restarts++;
    world = new World(soup(recipe, random), recipe);
    return;
  }
  while (world.generation < glider.generation) world.step();
  for (const cell of glider.cells) world.set(cell, ALIVE);
  lifespans.push(glider.lifespan);
}

const ms = cpuMsFor(() => {
  while (lifespans.length < Number(gliderCount)) {
    gliders.ask(world, 0, play);
    searches.workFor(Infinity);
  }
});
console.log(JSON.stringify({ lifespan: median(lifespans), restarts, ms: ms / lifespans.length }));
