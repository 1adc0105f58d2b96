// A mood is a named set of ordinary settings, with no state of its own.
import { type Overrides, valueAt } from "./layers.ts";

export const MOOD_NAMES = ["lively", "calm", "ornament"] as const;
export type Mood = (typeof MOOD_NAMES)[number];

export const MOODS: Record<Mood, Overrides> = {
  lively: { "world.plays": "mix", "world.speed": 8, "look.fade_ms": 120, "look.trail": 24 },
  calm: { "world.plays": "endless", "world.speed": 2, "look.fade_ms": 500, "look.trail": 40 },
  ornament: { "world.plays": "symmetric", "world.speed": 4, "look.fade_ms": 250, "look.trail": 24 },
};

/** The mood whose every setting the config has. */
export function moodOf(config: object): Mood | null {
  const matches = (mood: Mood): boolean =>
    Object.entries(MOODS[mood]).every(([path, value]) => valueAt(config, path) === value);
  return MOOD_NAMES.find(matches) ?? null;
}
