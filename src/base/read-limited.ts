import { closeSync, openSync, readSync } from "node:fs";
import { codeOf, messageOf, Refusal } from "./errors.ts";

const STANDARD_INPUT = 0;
const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file. Check the path",
  EISDIR: "it is a folder. Name a file in it",
  EACCES: "permission is denied. Make it readable, or use sudo",
};

/**
 * Reads a file that a person named, or standard input for "-", and stops as soon as it passes `maxBytes`.
 * @param explain may give a better message for a file that is too large, such as "This is a photo"
 */
export function readLimited(
  path: string,
  maxBytes: number,
  explain?: (firstBytes: Uint8Array) => string | undefined,
): Uint8Array {
  const name = path === "-" ? "standard input" : path;
  const buffer = Buffer.allocUnsafeSlow(maxBytes + 1);
  let length = 0;
  try {
    const file = path === "-" ? STANDARD_INPUT : openSync(path, "r");
    try {
      for (let count = 1; count > 0 && length <= maxBytes; length += count) {
        count = readWaiting(file, buffer.subarray(length));
      }
    } finally {
      if (file !== STANDARD_INPUT) closeSync(file);
    }
  } catch (error) {
    throw new Refusal(
      "unreadable",
      `Cannot read ${name}: ${CAUSES[codeOf(error) ?? ""] ?? messageOf(error)}.`,
    );
  }
  if (length > maxBytes) {
    throw new Refusal(
      "too-many-bytes",
      explain?.(buffer) ?? `${name} is over the limit of ${maxBytes / 2 ** 20} MiB. Use a smaller file.`,
    );
  }
  return buffer.subarray(0, length);
}

/** A pipe or terminal that another program has made non-blocking says EAGAIN until it has more. */
function readWaiting(file: number, into: Uint8Array): number {
  for (;;) {
    try {
      return readSync(file, into);
    } catch (error) {
      if (codeOf(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    }
  }
}
