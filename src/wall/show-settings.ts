import type { Config } from "../config/schema.ts";
import { parseRule } from "../life/rule.ts";
import type { ShowSettings } from "../show/show.ts";

export function showSettingsOf({ world, night }: Config): ShowSettings {
  return {
    edges: world.edges,
    rule: parseRule(world.rule),
    speed: world.speed,
    holdMs: world.hold_seconds * 1000,
    turnMs: world.turn_seconds * 1000,
    night,
  };
}
