import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { replaceEach } from "../base/replace-each.ts";
import { refuseBinary } from "./foreign.ts";
import type { Notices } from "./parsed.ts";

const DOS_END_MARK = "\x1a";

type Repair = readonly [odd: RegExp, plain: (odd: string) => string, notice?: string];

const REPAIRS: readonly Repair[] = [
  // U+FE0F and U+20E3 follow the * in its keycap emoji.
  [
    /[\0\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]|\ufe0e|\ufe0f|\u20e3/g,
    (): string => "",
    "Invisible characters were ignored.",
  ],
  // CR CR LF is one line end too: a Windows file that was converted for Windows again.
  [/\r\r?\n|[\r\u0085\u2028\u2029]/g, (): string => "\n"],
  [
    /[\u00a0\u2000-\u200a\u202f\u205f\u3000]/g,
    (): string => " ",
    "No-break and wide spaces were read as plain spaces.",
  ],
  [/[＊﹡∗✱]/g, (): string => "*", "Characters that look like a star were read as *."],
  [
    /[\uff01-\uff5e]/g,
    (odd: string): string => odd.normalize("NFKC"),
    "Full-width characters were read as plain ones.",
  ],
];

/** Decodes to text whose lines end in LF, and undoes the substitutions that keyboards and chat apps make. */
export function decode(bytes: Uint8Array, notices: Notices): string {
  let text = legacyHookDecode(bytes);
  refuseBinary(text);
  for (const [odd, plain, notice] of REPAIRS) {
    if (text.search(odd) < 0) continue;
    if (notice) notices.add(notice);
    text = replaceEach(text, odd, plain);
  }
  return text.endsWith(DOS_END_MARK) ? text.slice(0, -1) : text;
}
