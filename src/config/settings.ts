// The config keys that the owner may change while the wall runs, under the names that the API gives them.
import { Refusal } from "../base/errors.ts";
import { powerBudgetOf } from "./chain.ts";
import { isTable, type Overrides } from "./layers.ts";
import { MOOD_NAMES, MOODS, type Mood, moodOf } from "./moods.ts";
import { type Config, mood } from "./schema.ts";

/** A setting takes its type from its config key, and the schema checks it there. */
interface Setting<Value> {
  readonly table: keyof Config;
  readonly keys: readonly string[];
  /** A group is an object of its keys, of which a patch may give only some. */
  readonly isGroup: boolean;
  read(config: Config): Value;
}

const SETTINGS = {
  brightness: single("look", "brightness"),
  speed: single("world", "speed"),
  plays: single("world", "plays"),
  guests: single("web", "guests"),
  public: single("web", "public"),
  theme: single("look", "theme"),
  palette: single("look", "palette"),
  palettes: single("look", "palettes"),
  fade_ms: single("look", "fade_ms"),
  trail: single("look", "trail"),
  edges: single("world", "edges"),
  rule: single("world", "rule"),
  turn_seconds: single("world", "turn_seconds"),
  night: group("night", [
    "mode",
    "start",
    "end",
    "time_zone",
    "brightness",
    "wake_minutes",
    "phones_wake",
    "days_off",
  ]),
  size: group("matrix", ["width", "height"]),
  max_milliamps: {
    ...single("power", "max_milliamps"),
    read: (config: Config): number | undefined => powerBudgetOf(config)?.maxMilliamps,
  },
  wiring: group("matrix", [
    "start",
    "direction",
    "serpentine",
    "skip",
    "gap",
    "rotate",
    "mirror",
    "color_order",
    "panels",
  ]),
};

type SettingName = keyof typeof SETTINGS;

export type Settings = { mood: Mood | null } & {
  [Key in SettingName]: ReturnType<(typeof SETTINGS)[Key]["read"]>;
};

/** A group may be partial. In `wiring`, `panels: null` means a single panel. */
export type SettingsPatch = {
  [Name in keyof Settings]?: Settings[Name] extends Record<string, unknown>
    ? { [Key in keyof Settings[Name]]?: Settings[Name][Key] | (Key extends "panels" ? null : never) }
    : Settings[Name];
};

/** Each setting's config keys, as "table.key". */
export const PATHS_OF_SETTINGS: string[][] = Object.values(SETTINGS).map(({ table, keys }) =>
  keys.map((key) => `${table}.${key}`),
);

export function settingsOf(config: Config): Settings {
  const values = Object.entries(SETTINGS).map(([name, { read }]) => [name, read(config)]);
  return { mood: moodOf(config), ...Object.fromEntries(values) };
}

/** Checks a patch's names. Its values are for `resolveConfig` to check, against the whole config. */
export function overridesOf(patch: unknown): Overrides {
  const { mood: moodName, ...given } = Object.fromEntries(
    entriesOf(patch, "The settings", ["mood", ...Object.keys(SETTINGS)]),
  );
  const overrides = overridesOfMood(moodName);
  for (const [name, value] of Object.entries(given)) {
    const { table, keys, isGroup } = SETTINGS[name as SettingName];
    const entries = isGroup ? entriesOf(value, name, keys) : [[keys[0], value] as const];
    for (const [key, inner] of entries) {
      if (inner === null && key !== "panels")
        throw new Refusal("bad-settings", `${key} is null. Give it a value.`);
      overrides[`${table}.${key}`] = inner;
    }
  }
  return overrides;
}

/** Null changes nothing, so that settings can be sent back as they were read. */
function overridesOfMood(given: unknown): Overrides {
  if (given === undefined || given === null) return {};
  const name = mood.safeParse(given).data;
  if (name) return { ...MOODS[name] };
  throw new Refusal("bad-settings", `mood must be one of ${MOOD_NAMES.join(", ")}.`);
}

function entriesOf(value: unknown, what: string, allowed: readonly string[]): [string, unknown][] {
  const choices = allowed.join(", ");
  if (!isTable(value))
    throw new Refusal("bad-settings", `${what} must be a JSON object with some of: ${choices}.`);
  const stranger = Object.keys(value).find((key) => !allowed.includes(key));
  if (stranger === undefined) return Object.entries(value);
  throw new Refusal(
    "bad-settings",
    `"${stranger.slice(0, 40)}" cannot be set here. Choose from ${choices}. ` +
      "Everything else is set in the config file.",
  );
}

function single<Table extends keyof Config, Key extends keyof Config[Table] & string>(
  table: Table,
  key: Key,
): Setting<Config[Table][Key]> {
  return { table, keys: [key], isGroup: false, read: (config): Config[Table][Key] => config[table][key] };
}

function group<Table extends keyof Config, Key extends keyof Config[Table] & string>(
  table: Table,
  keys: Key[],
): Setting<Pick<Config[Table], Key>> {
  type Group = Pick<Config[Table], Key>;
  const read = (config: Config): Group =>
    Object.fromEntries(keys.map((key) => [key, config[table][key]])) as Group;
  return { table, keys, isGroup: true, read };
}
