// Makes the README's film: a few seconds from each of the default 60x20 wall's first starts, and then two guests.
// Usage: readme-film FILE.gif [SEED]
import { writeFileSync } from "node:fs";
import { wordsToCells } from "../../../src/patterns/words.ts";
import { GifWriter } from "../../../src/render/gif.ts";
import { virtualWall } from "../../support/virtual-wall.ts";

const { wall, pass } = virtualWall(
  60,
  20,
  { "look.fade_ms": 0, "world.scout_percent": 1 },
  { seed: Number(process.argv[3] ?? 3) },
);
const gif = new GifWriter(wall.picture, 130);
async function film(seconds: number) {
  for (let frame = 0; frame < seconds * 8; frame++) {
    await pass(125);
    gif.add(wall.picture.colors);
  }
}

for (let start = 0; start < 4; start++) {
  const { id } = wall.status().playing;
  while (wall.status().playing.id === id) await pass(250);
  await pass(6000);
  await film(2.5);
}
wall.play({ kind: "pattern", name: null, grid: wordsToCells("Olá ♥", wall.picture).grid, hue: 40 }, "guest");
await film(4.5);
wall.touch({ x: 6, y: 10, hue: 190 }, "guest");
wall.touch({ x: 55, y: 4, hue: 310, flick: { dx: -1, dy: 1 } }, "guest");
await film(3.5);
writeFileSync(process.argv[2], gif.finish());
