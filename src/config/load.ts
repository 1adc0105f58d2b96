import { dirname, resolve } from "node:path";
import { parse, TomlError } from "smol-toml";
import type { core } from "zod/mini";
import { Refusal } from "../base/errors.ts";
import { excerpt } from "../base/excerpt.ts";
import { driverOf } from "../displays/drivers.ts";
import { withoutPasswords } from "./broker.ts";
import { conflictsIn, isUnderpowered } from "./conflicts.ts";
import { type Overrides, type Table, valueAt, withOverrides } from "./layers.ts";
import { type Ledmap, readLedmap } from "./ledmap.ts";
import { MOODS } from "./moods.ts";
import { type Config, configSchema, mood } from "./schema.ts";
import { holdsMoreThan, inWords, parseForgivingly, readText } from "./text.ts";

const MAX_CONFIG_BYTES = 1 << 20;
/** Counts = , . [ and { as a bound on how many values a file holds. The fullest real config has a few hundred. */
const MAX_PUNCTUATION = 20_000;
const MAX_PROBLEMS_SHOWN = 20;

/** The owner's file, read but not yet checked. */
export interface ConfigFile {
  readonly path?: string;
  readonly values: Table;
  readonly ledmap?: Ledmap;
}

export function loadConfig(path?: string, overrides: Overrides = {}): Config {
  return resolveConfig(readConfigFile(path), overrides);
}

export function readConfigFile(path: string | undefined): ConfigFile {
  if (path === undefined) return { values: {} };
  const values = withMood(parseToml(path));
  const mapPath = valueAt(values, "matrix.map");
  if (typeof mapPath !== "string" || mapPath === "") return { path, values };
  return { path, values, ledmap: readLedmap(resolve(dirname(path), mapPath)) };
}

/** Lays `overrides` over the file, fills in the defaults and checks the whole. */
export function resolveConfig({ path, values, ledmap }: ConfigFile, overrides: Overrides): Config {
  const refusal = (problems: string[], details = {}): Refusal => {
    const lines = firstOf(problems).map((problem) => (path ? `${path}: ${problem}` : problem));
    return new Refusal("bad-config", lines.join("\n"), details);
  };

  const written = withOverrides(withOverrides(values, sizeFrom(ledmap, values)), overrides);
  const parsed = configSchema.safeParse(withOverrides(written, paletteFrom(written)), { reportInput: true });
  if (!parsed.success) throw refusal(parsed.error.issues.flatMap(describe));

  const { matrix, buttons, display } = parsed.data;
  const config: Config = {
    ...parsed.data,
    matrix: { ...matrix, ledmap: ledmap?.map },
    buttons: { ...buttons, driver: buttons.driver ?? (driverOf(display).isHardware ? "onoff" : "none") },
  };
  const conflicts = conflictsIn(config, ledmap);
  if (conflicts.length > 0) throw refusal(conflicts, { underpowered: isUnderpowered(config) });
  return config;
}

function parseToml(path: string): Table {
  const text = readText(path, MAX_CONFIG_BYTES);
  if (holdsMoreThan(MAX_PUNCTUATION, /[=,.[{]/g, text.replace(/^[ \t]*#[^"'\n]*/gm, ""))) {
    throw new Refusal(
      "bad-config",
      `${path} holds thousands of keys or values, far more than a config has. Check the path.`,
    );
  }
  try {
    return parseForgivingly(text, parse);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const cause = error.message.split("\n")[0].replace("Invalid TOML document: ", "");
    throw new Refusal(
      "bad-config",
      `${path}, line ${error.line}: ${cause}.\n${withoutPasswords(error.codeblock)
        .trimEnd()
        .replace(/^(.{200}).+/gmu, "$1…")}\n` +
        'Write each [heading] and each key once, as key = value, with words and times in quotes: driver = "spi".',
    );
  }
}

/** Fills in the mood's keys, where the file does not set them. A mood that does not exist is left for the schema. */
function withMood(values: Table): Table {
  const name = mood.safeParse(valueAt(values, "look.mood")).data;
  const keys = Object.entries(name ? MOODS[name] : {});
  return withOverrides(
    values,
    Object.fromEntries(keys.filter(([path]) => valueAt(values, path) === undefined)),
  );
}

/** A ledmap that knows its size gives the wall's, unless the file does. */
function sizeFrom(ledmap: Ledmap | undefined, values: Table): Overrides {
  const rotate = valueAt(values, "matrix.rotate");
  const sides = [ledmap?.width, ledmap?.height];
  const [width, height] = rotate === 90 || rotate === 270 ? sides.reverse() : sides;
  return {
    "matrix.width": valueAt(values, "matrix.width") ?? width,
    "matrix.height": valueAt(values, "matrix.height") ?? height,
  };
}

/** An owner who has written a palette wants to see it, unless they name another. */
function paletteFrom(values: Table): Overrides {
  const hasOwn = valueAt(values, "look.own_palette") !== undefined;
  return hasOwn ? { "look.palette": valueAt(values, "look.palette") ?? "own" } : {};
}

function firstOf(problems: string[]): string[] {
  const more = problems.length - MAX_PROBLEMS_SHOWN;
  return more > 1 ? [...problems.slice(0, MAX_PROBLEMS_SHOWN), `And ${more} more.`] : problems;
}

function describe(issue: core.$ZodIssue): string[] {
  const name = (...keys: PropertyKey[]): string => excerpt([...issue.path, ...keys].join("."), 80);
  const misplaced = issue.path.length === 0 ? ". Put each key under its table, such as [matrix]" : "";
  if ("keys" in issue) return issue.keys.map((key) => `${name(key)} ${issue.message}${misplaced}.`);
  if (issue.message.endsWith(".")) return [`${name()} ${issue.message}`];
  return [`${name()} ${issue.message}, but is ${inWords(issue.input)}.`];
}
