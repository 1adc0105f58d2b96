// The config keys that the owner may change from a phone, under the names that the API gives them.
import { Refusal } from "../base/errors.ts";
import type { Settings } from "../server/api.ts";
import { isTable, type Overrides } from "./layers.ts";
import type { Config } from "./schema.ts";

const NIGHT_KEYS = ["mode", "start", "end", "time_zone", "brightness", "wake_minutes"];
const WIRING_KEYS = ["start", "direction", "serpentine", "gap", "rotate", "mirror", "color_order", "panels"];

/** A setting is one config key, or a group of one table's keys. */
const SETTINGS: Record<keyof Settings, { table: string; keys?: string[] }> = {
  brightness: { table: "look" },
  speed: { table: "world" },
  theme: { table: "look" },
  palette: { table: "look" },
  fade_ms: { table: "look" },
  edges: { table: "world" },
  rule: { table: "world" },
  turn_seconds: { table: "world" },
  night: { table: "night", keys: NIGHT_KEYS },
  wiring: { table: "matrix", keys: WIRING_KEYS },
};

/** Each setting's config keys, as "table.key". */
export const PATHS_OF_SETTING = new Map(
  Object.entries(SETTINGS).map(([name, { table, keys }]) => [
    name,
    (keys ?? [name]).map((key) => `${table}.${key}`),
  ]),
);

export function settingsOf({ look, world, night, matrix }: Config): Settings {
  const { brightness, theme, palette, fade_ms } = look;
  const { speed, edges, rule, turn_seconds } = world;
  const { start, direction, serpentine, gap, rotate, mirror, color_order, panels } = matrix;
  const wiring = { start, direction, serpentine, gap, rotate, mirror, color_order, panels };
  return { brightness, speed, theme, palette, fade_ms, edges, rule, turn_seconds, night, wiring };
}

/** Checks a patch's names. Its values are for `resolveConfig` to check, against the whole config. */
export function overridesOf(patch: unknown): Overrides {
  const overrides: Overrides = {};
  for (const [name, value] of entriesOf(patch, "The settings", Object.keys(SETTINGS))) {
    const { table, keys } = SETTINGS[name as keyof Settings];
    const entries = keys ? entriesOf(value, name, keys) : [[name, value] as const];
    for (const [key, inner] of entries) {
      if (inner === null && key !== "panels")
        throw new Refusal("bad-settings", `${key} is null. Give it a value.`);
      overrides[`${table}.${key}`] = inner;
    }
  }
  return overrides;
}

function entriesOf(value: unknown, what: string, allowed: string[]): [string, unknown][] {
  const choices = allowed.join(", ");
  if (!isTable(value))
    throw new Refusal("bad-settings", `${what} must be a JSON object with some of: ${choices}.`);
  const stranger = Object.keys(value).find((key) => !allowed.includes(key));
  if (stranger === undefined) return Object.entries(value);
  throw new Refusal(
    "bad-settings",
    `"${stranger.slice(0, 40)}" cannot be set here. Choose from ${choices}. ` +
      "Everything else, the power budget included, is set in the config file.",
  );
}
