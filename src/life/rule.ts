import { Refusal } from "../base/errors.ts";

export interface Rule {
  /** The one spelling that Lifewall writes: `B3/S23`, or `Expanding`. */
  readonly name: string;
  /** Bit n is set where a dead cell with n neighbours is born. */
  readonly birth: number;
  /** Bit n is set where a live cell with n neighbours survives. */
  readonly survival: number;
  readonly hasExpanding: boolean;
}

export const LIFE: Rule = ruleOf("3", "23");
export const EXPANDING_RULE: Rule = { ...LIFE, name: "Expanding", hasExpanding: true };

const NAMED_RULES = new Map<string, Rule>([
  ["life", LIFE],
  ["conway", LIFE],
  ["highlife", ruleOf("36", "23")],
  ["seeds", ruleOf("2", "")],
  ["daynight", ruleOf("3678", "34678")],
  ["day&night", ruleOf("3678", "34678")],
  ["expanding", EXPANDING_RULE],
]);

const SPELLINGS = [
  /^b(?<birth>[0-8]*)[/_]?s(?<survival>[0-8]*)$/,
  /^s(?<survival>[0-8]*)[/_]?b(?<birth>[0-8]*)$/,
  /^(?<survival>[0-8]*)\/(?<birth>[0-8]*)$/,
];

/** Reads `B3/S23`, `b3s23`, `S23/B3`, `23/3` (survival first) or a name such as `Life` or `Expanding`. */
export function parseRule(text: string): Rule {
  const spelling = text.replace(/\s+/g, "").toLowerCase();
  const named = NAMED_RULES.get(spelling);
  if (named) return named;
  const digits = SPELLINGS.map((form) => form.exec(spelling)?.groups).find(Boolean);
  if (digits && !digits.birth.includes("0")) return ruleOf(digits.birth, digits.survival);

  const shown = text.length > 40 ? `${text.slice(0, 40)}…` : text;
  const cause = digits ? "has B0, which would strobe the whole wall" : whyUnreadable(spelling);
  throw new Refusal(
    "bad-rule",
    `The rule "${shown}" ${cause}. Use a two-state rule without B0, such as B3/S23 or B36/S23, or Expanding.`,
  );
}

function whyUnreadable(spelling: string): string {
  if (/^[bs]?\d*\/[bs]?\d*\/[cg]?\d+$|^g\d+b\d*s\d*$/.test(spelling)) return "is a multi-state rule";
  if (/^b(\d[-a-z]*)?[-\da-z]{0,200}\/s[-\da-z]*$/.test(spelling) && /\d-?[cekainyqjrtwz]/.test(spelling)) {
    return "is a non-totalistic rule";
  }
  return "is an unknown rule";
}

function ruleOf(birthDigits: string, survivalDigits: string): Rule {
  const [birth, survival] = [birthDigits, survivalDigits].map((digits) => [...new Set(digits)].sort());
  const mask = (counts: string[]): number => counts.reduce((bits, count) => bits | (1 << Number(count)), 0);
  return {
    name: `B${birth.join("")}/S${survival.join("")}`,
    birth: mask(birth),
    survival: mask(survival),
    hasExpanding: false,
  };
}
