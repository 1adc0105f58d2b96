import { readLimited } from "../base/read-limited.ts";

/** A text file's words, whichever way an editor saved them: UTF-8 or UTF-16, with any line ends. */
export function readText(path: string, maxBytes: number): string {
  const bytes = Buffer.from(readLimited(path, maxBytes));
  const isBigEndian = (bytes[0] === 0xfe && bytes[1] === 0xff) || bytes[0] === 0;
  const isLittleEndian = (bytes[0] === 0xff && bytes[1] === 0xfe) || bytes[1] === 0;
  const isUtf16 = (isBigEndian || isLittleEndian) && bytes.length % 2 === 0;
  const text = isUtf16 ? (isBigEndian ? bytes.swap16() : bytes).toString("utf16le") : bytes.toString("utf8");
  return text.replace(/^\uFEFF/, "").replace(/\r+\n|\r/g, "\n");
}

/**
 * Parses the text as it is and, only if that fails, with the curly quotes and odd spaces of a word processor
 * or a web page undone. A text that is still wrong gives the second error, which is the one left to fix.
 */
export function parseForgivingly<T>(text: string, parse: (text: string) => T): T {
  try {
    return parse(text);
  } catch {
    const plain = text
      .replace(/[“”„]/g, '"')
      .replace(/[‘’]/g, "'")
      .replace(/\p{Zs}/gu, " ")
      .replace(/\p{Cf}|\cZ/gu, "");
    return parse(plain);
  }
}
