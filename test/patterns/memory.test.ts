import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { scratchFile } from "../support/folders.ts";

const PROGRAM = `
  import { MAX_FILE_BYTES } from "./limits.ts";
  import { readPattern } from "./read.ts";
  const [head, line] = process.argv.slice(2);
  const lines = Math.floor((MAX_FILE_BYTES - Buffer.byteLength(head)) / Buffer.byteLength(line));
  console.log(readPattern(Buffer.from(head + line.repeat(lines))).format);
`;

test.for([
  ["stars", "*\r\n", "··\r\n"],
  ["life106", "#Life 1.06\r\n", "0 0\r\n"],
  ["rle", "x = 1, y = 1\r\no", "2b$\r\n"],
])("the longest %s file reads within a 64 MB heap", ([format, head, line]) => {
  const resolveDir = fileURLToPath(new URL("../../src/patterns", import.meta.url));
  const { outputFiles } = buildSync({ stdin: { contents: PROGRAM, resolveDir }, bundle: true, write: false });
  const args = ["--max-old-space-size=64", scratchFile("read.mjs", outputFiles[0].text), head, line];
  expect(execFileSync(process.execPath, args, { encoding: "utf8" })).toBe(`${format}\n`);
});
