// Two names are the same only if they are spelt the same, capitals included. The page shares this file.
import { Refusal } from "../base/errors.ts";
import { excerpt } from "../base/excerpt.ts";
import { MAX_NAME_LENGTH } from "./limits.ts";

/** A name to show beside the wall. It is only a label, so it is shortened and cleaned, and never refused. */
export function labelFrom(text: string | undefined): string | undefined {
  return excerpt(text ?? "", MAX_NAME_LENGTH) || undefined;
}

/** A name to keep a pattern under. It must come back as it was given, so a bad one is refused. */
export function libraryName(text: string): string {
  // Normalizing a long run of accents takes quadratic time. A name that is cut here is still too long, and is refused.
  const start = text.trim().slice(0, 8 * MAX_NAME_LENGTH);
  const name = start.normalize();
  if (name === labelFrom(name) && !/[/\\]|^\.+$/.test(name)) return name;
  throw new Refusal(
    "bad-name",
    `A name is 1 to ${MAX_NAME_LENGTH} characters on one line, with no / or \\, and not only dots. Choose another.`,
  );
}
