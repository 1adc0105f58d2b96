import { writeFileSync } from "node:fs";
import { messageOf, Refusal } from "../base/errors.ts";
import { loadConfig } from "../config/load.ts";
import type { World } from "../life/world.ts";
import { filmOf } from "../render/film.ts";

const MAX_GIF_GENERATIONS = 2000;

/** Steps the world, and writes what a wall would have shown. */
export function writeGif(
  path: string,
  world: World,
  generations: number,
  configPath: string | undefined,
): void {
  if (generations > MAX_GIF_GENERATIONS) {
    throw new Refusal(
      "too-long",
      `A GIF holds at most ${MAX_GIF_GENERATIONS} generations. Lower --generations.`,
    );
  }
  const config = loadConfig(configPath);
  const gif = filmOf(world, generations, config.look, config.world.speed);
  try {
    writeFileSync(path, gif);
  } catch (error) {
    throw new Error(`Cannot write ${path}: ${messageOf(error)}. Give --gif a path in a folder of yours.`);
  }
}
