import { Refusal } from "../base/errors.ts";
import { excerpt } from "../base/excerpt.ts";
import type { Size } from "../life/grid.ts";
import { parseRule, type Rule } from "../life/rule.ts";
import type { Edges } from "../life/world.ts";
import type { Notices } from "./parsed.ts";

/** No real rule is this long, so longer text is cut before it is parsed. */
const MAX_RULE_LENGTH = 200;

/** Such as `#Rule B36/S23`. One word only, so that `# Rule of thumb` does not match. */
export const RULE_LINE = /^[ \t]*[#!][ \t]*(?:Rule[ \t:=]+|R[ \t]+(?=[bs]?\d*\/))([^\s:=]\S*)[ \t]*$/im;

/** What the reader is told about the wall that the pattern is for. */
export interface Rules {
  /** Applies where the file names no rule. */
  readonly wall?: Rule | undefined;
  /** Overrides the file's own. */
  readonly forced?: Rule | undefined;
  /** A file that asks for just this size and these edges needs no notice about them. */
  readonly world?: Bounds | undefined;
}

export type Bounds = Size & { readonly edges: Edges };

/** Golly's name for a bounded world, which follows a rule and a colon: T for a torus, P for a plane. */
export function edgeSuffix({ width, height, edges }: Bounds): string {
  return `${edges === "wrap" ? "T" : "P"}${width},${height}`;
}

/** The rule that a pattern brings with it: `forced`, or else the one that its file names. */
export function ruleOf(
  ruleText: string | undefined,
  { forced, world }: Rules,
  notices: Notices,
): Rule | undefined {
  const [spelling, suffix] = excerpt(ruleText ?? "", MAX_RULE_LENGTH).split(":");
  if (suffix && suffix.replaceAll(" ", "").toUpperCase() !== (world && edgeSuffix(world)))
    notices.add(`The pattern asks for its own edges (:${excerpt(suffix, 20)}). The wall keeps its own.`);
  if (spelling === "") return forced;
  if (!forced) return parseSpelling(spelling);

  if (!spells(spelling, forced)) {
    notices.add(`The pattern's own rule, ${excerpt(spelling, 40)}, was replaced by ${forced.name}.`);
  }
  return forced;
}

/** Files also write `LifeHistory` or `B3/S23Super` for a rule with marked cells, and `B234` for `B234/S`. */
function parseSpelling(spelling: string): Rule {
  return parseRule(
    spelling
      .trim()
      .replace(/(?<=.)(History|Super)$/i, "")
      .replace(/^Conway['’]s Life$/i, "Life")
      .replace(/^B\d+$/i, "$&/S"),
  );
}

function spells(spelling: string, rule: Rule): boolean {
  try {
    return parseSpelling(spelling).name === rule.name;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}
