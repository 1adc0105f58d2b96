import { writeFileSync } from "node:fs";
import { messageOf, Refusal } from "../base/errors.ts";
import { loadConfig } from "../config/load.ts";
import type { World } from "../life/world.ts";
import { filmOf } from "../render/film.ts";

const LONGEST_GIF_SECONDS = 300;

/** Steps the world, and writes what a wall would have shown. */
export function writeGif(
  path: string,
  world: World,
  generations: number,
  configPath: string | undefined,
): void {
  const config = loadConfig(configPath);
  const most = Math.floor(LONGEST_GIF_SECONDS * config.world.speed);
  if (generations > most) {
    throw new Refusal(
      "too-long",
      `A GIF lasts at most ${LONGEST_GIF_SECONDS} s, which is ${most} generations at this speed. Lower --generations.`,
    );
  }
  const gif = filmOf(world, generations, config.look, config.world.speed);
  try {
    writeFileSync(path, gif);
  } catch (error) {
    throw new Error(`Cannot write ${path}: ${messageOf(error)}. Give --gif a path in a folder of yours.`);
  }
}
