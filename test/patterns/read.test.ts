import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Refusal } from "../../src/base/errors.ts";
import { toRows } from "../../src/life/grid.ts";
import { MAX_FILE_BYTES } from "../../src/patterns/limits.ts";
import { cellsOf, GLIDER, read, refusalOf, SAMPLES } from "./support.ts";

const utf16 = (text: string) => Buffer.from(text, "utf16le");
const latin1 = (text: string) => Buffer.from(text, "latin1");

const SAVINGS = {
  clean: (text) => text,
  "with a byte-order mark": (text) => `\ufeff${text}`,
  "in UTF-16": (text) => utf16(`\ufeff${text}`),
  "in big-endian UTF-16": (text) => utf16(`\ufeff${text}`).swap16(),
  "in unmarked UTF-16": (text) => utf16(text),
  "with CRLF": (text) => text.replaceAll("\n", "\r\n"),
  "with CR": (text) => text.replaceAll("\n", "\r"),
  "with CR CR LF": (text) => text.replaceAll("\n", "\r\r\n"),
  "with no final newline": (text) => text.trimEnd(),
  "with a DOS end mark": (text) => `${text}\x1a`,
  "between blank lines": (text) => `\n\n${text}\n\n`,
  "with trailing spaces": (text) => text.replaceAll("\n", "  \n"),
  "with trailing tabs": (text) => text.replaceAll("\n", "\t\n"),
  "indented by spaces": (text) => text.replace(/^(?=.)/gm, "    "),
  "indented by a tab": (text) => text.replace(/^(?=.)/gm, "\t"),
  "with no-break spaces": (text) => text.replaceAll(" ", "\u00a0"),
  "with en dashes": (text) => text.replaceAll("-", "–"),
  "in a code fence": (text) => `\`\`\`\n${text}\`\`\`\n`,
  "in a chat message": (text) => `Try *this* one:\n\`\`\`text\n${text}\`\`\`\nIt is *great*!`,
  "in a tight code fence": (text) => `\`\`\`${text.trimEnd()}\`\`\``,
};

describe.for(Object.entries(SAMPLES))("a glider as %s", ([format, sample]) => {
  test.for(Object.keys(SAVINGS))("reads the same %s", (saving) => {
    const content = SAVINGS[saving](sample);
    expect(cellsOf(content)).toBe(GLIDER);
    expect(read(content).format).toBe(format);
  });

  test("reads the same under a title", () => {
    expect(cellsOf(`My favourite pattern\n\n${sample}`)).toBe(GLIDER);
  });

  test("needs no notice", () => {
    expect(read(sample).notices).toEqual([]);
  });
});

test("UTF-16 is not read as stars with dead cells between", () => {
  expect(cellsOf(Uint8Array.of(0xff, 0xfe, 0x2a, 0, 0x2a, 0))).toBe("**");
});

test("bytes that are not UTF-8 do no harm in a comment, and give a notice in a row", () => {
  expect(read(latin1("#O B\xe9la\n3o!")).notices).toEqual([]);
  expect(read(latin1("*\x85*")).notices).toEqual([expect.stringContaining("UTF-8")]);
});

test.for([
  ["gzip", gzipSync("***")],
  ["zip", latin1(`PK\x03\x04${"\0".repeat(26)}glider.rle***`)],
  ["Word", latin1(`PK\x03\x04${"\0".repeat(26)}[Content_Types].xml`)],
  ["Word", latin1("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")],
  ["image", latin1("\x89PNG\r\n\x1a\n***")],
  ["image", latin1("\xff\xd8\xff\xe0***")],
  ["image", "GIF89a***"],
  ["image", "RIFF****WEBP"],
  ["image", "\0\0\0\x18ftypheic"],
  ["PDF", "%PDF-1.7\n***"],
  ["Save it as plain text", "{\\rtf1{\\*\\colortbl;;}***}"],
  ["HTML", "\ufeff\n<!DOCTYPE html><style>* {}</style>"],
  ["HTML", utf16("\ufeff<pre>***</pre>")],
  ["URL", " https://example.com/glider.rle\n"],
  ["JSON", '{"note": "2 * 3"}'],
  ["macrocell", "[M2] (golly 4.2)\n.*$..*$***$"],
  ["MCell", "#MCell 4.20\n#L 3A"],
  ["binary", utf16(" █\n██\n")],
  ["binary", "\x7fELF\x02\x01\x01\0***"],
] as const)("another kind of file is refused by name: %s", ([name, content]) => {
  expect(refusalOf(() => read(content))).toMatchObject({
    code: "wrong-format",
    message: expect.stringContaining(name),
  });
});

describe("size", () => {
  test.for([
    ["a wide picture", "*".repeat(1025), "1025x1"],
    ["a tall picture", "*\n".repeat(1025), "1x1025"],
    ["RLE", "x = 1, y = 1\no179999$199999bo!", "200000x180000"],
    ["an endless count", `${"9".repeat(400)}o!`, "billion"],
    ["Life 1.05", "#P -99999999999 0\n*\n#P 0 0\n*", "100000000000x1"],
    ["Life 1.06", "#Life 1.06\n0 0\n0 2000", "1x2001"],
    ["an apgcode", `xs2_1${"yz".repeat(30)}1`, "1172x1"],
    ["a long file", " ".repeat(MAX_FILE_BYTES + 1), "4 MiB"],
  ])("refuses %s", ([, text, size]) => {
    expect(refusalOf(() => read(text))).toMatchObject({
      code: "too-large",
      message: expect.stringContaining(size),
    });
  });

  test("allows the largest world", () => {
    const rows = Array.from({ length: 1024 }, (_, y) => (y % 2 ? "*." : ".*").repeat(512));
    expect(toRows(read(rows.join("\r\n")).grid)).toEqual(rows);
  });
});

describe("gives a sound pattern or a refusal for", () => {
  function check(content: string | Uint8Array) {
    try {
      const { grid, name = "", notices } = read(content);
      const rows = toRows(grid);
      expect(grid.cells.length).toBe(grid.width * grid.height);
      expect(Math.max(grid.width, grid.height)).toBeLessThanOrEqual(1024);
      const sides = [rows[0], rows.at(-1), rows.map((row) => row[0]), rows.map((row) => row.at(-1))];
      if (rows.length > 0) for (const side of sides) expect(side).toContain("*");
      expect([name, ...notices].join()).not.toMatch(/\p{Cc}/u);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      expect(error.message).toMatch(/^\P{Cc}{20,300}$/u);
    }
  }

  const FREEHAND = [
    "3 3\n0 1 0\n0 0 1\n1 1 1\n",
    "[[0,1],\n[1,1],\n[1,1]]",
    "Ship\n9 9\n3\n1,2\n2,2\n3,2\n",
    "Ship\n\n.X\nXX\n",
  ];
  const pieces = fc.constantFrom(
    ..."*.@oObAyz$!#:,-=_/`…\n\r\t ",
    ...["0", "7", "1024", "99999999999999999999", "```", "#P ", "#R ", "#N ", "#Rule ", "xq4_"],
    ..."01X;|[](){}>\\\"'█",
    ...["1 2\n", "0,1", "-1", "true", "x,y\n", "[code]", "Generation 1\n", "words ", "2147483648"],
    ...["x = 3, y = 3", ", rule = ", "B3/S23", "#Life 1.05\n", "#Life 1.06\n"],
  );

  test("any bytes", () => {
    fc.assert(fc.property(fc.uint8Array({ size: "medium" }), check), { numRuns: 1000 });
  });

  test("any jumble of the formats' own words", () => {
    fc.assert(fc.property(fc.string({ unit: pieces, maxLength: 30, size: "max" }), check), { numRuns: 3000 });
  });

  test("valid files after edits", () => {
    const edits = fc.array(fc.tuple(fc.nat(80), fc.nat(3), fc.oneof(pieces, fc.string({ unit: "binary" }))));
    const edit = (text, [at, cut, added]) => text.slice(0, at) + added + text.slice(at + cut);
    fc.assert(
      fc.property(fc.constantFrom(...Object.values(SAMPLES), ...FREEHAND), edits, (sample, list) =>
        check(list.reduce(edit, sample)),
      ),
      { numRuns: 3000 },
    );
  });
});
