import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { excerpt } from "../base/excerpt.ts";
import { readLimited } from "../base/read-limited.ts";
import { replaceEach } from "../base/replace-each.ts";
import { withoutPasswords } from "./broker.ts";

/** A file's text, without NULs and with every line ending in LF. */
export function readText(path: string, maxBytes: number): string {
  const text = replaceEach(legacyHookDecode(readLimited(path, maxBytes)), /\0/g, () => "");
  return replaceEach(text, /\r{1,9}\n|\r/g, () => "\n");
}

/** Parsing takes some hundred bytes of heap for each value, so their punctuation is counted first. */
export function holdsMoreThan(limit: number, marks: RegExp, text: string): boolean {
  let count = 0;
  for (const _ of text.matchAll(marks)) if (++count > limit) return true;
  return false;
}

/** A value from a file, as a refusal names it. */
export function inWords(value: unknown): string {
  if (value === undefined) return "missing";
  if (value instanceof Date) return "a time without quotes";
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === "object" && value !== null) return "a table";
  if (typeof value !== "string") return String(value);
  const isQuotedValue = /^(true|false|[\d.]+)$/.test(value);
  return `${excerpt(withoutPasswords(JSON.stringify(value)), 60)}${isQuotedValue ? ", in quotes" : ""}`;
}

/**
 * Parses the text as it is and, only if that fails, with the curly quotes and odd spaces of a word processor
 * or a web page undone. A text that is still wrong gives the second error, which is the one left to fix.
 */
export function parseForgivingly<T>(text: string, parse: (text: string) => T): T {
  try {
    return parse(text);
  } catch {
    return parse(replaceEach(text, /[“”„‘’]|(?! )[\p{Zs}\p{Cf}\cZ]/gu, plainFormOf));
  }
}

function plainFormOf(character: string): string {
  if ("“”„".includes(character)) return '"';
  if ("‘’".includes(character)) return "'";
  return /\p{Zs}/u.test(character) ? " " : "";
}
