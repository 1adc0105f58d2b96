// Gives each reader long runs of one thing, after every opening that leads it down another path.
// Prints, for each reader, the input that took the most CPU time.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "../../../src/base/errors.ts";
import { readLedmap } from "../../../src/config/ledmap.ts";
import { loadConfig } from "../../../src/config/load.ts";
import { labelFrom, libraryName } from "../../../src/patterns/names.ts";
import { readPattern } from "../../../src/patterns/read.ts";
import { wordsToCells } from "../../../src/patterns/words.ts";

const [folder, bytes] = process.argv.slice(2);
const RUNS = [
  ...'é字a10 \t\n\r\0.*-,#>`\\"[(_/:\u00a0',
  "\u0301\u0323",
  "🇩🇪",
  "é ",
  "1 ",
  "1,2\n",
  "(1,2)",
  "a=",
  "*/",
  "dead ",
];

function throughFile(read) {
  return (text) => {
    writeFileSync(join(folder, "input"), text);
    read(join(folder, "input"));
  };
}

const READERS = {
  patterns: {
    read: (text) => readPattern(Buffer.from(text)),
    openings: [
      "",
      "gen",
      "# ",
      "!",
      "#Rule ",
      "#Life 1.05\n",
      "#Life 1.06\n",
      "x = 1, y = 1",
      "x = 1, y = 1, rule = ",
      "xq4_",
      ":a:",
      "> ",
      "```",
      "[code]",
      "[[0,1],",
      '[{"x":1,"y":1,"state":',
      '{"name":',
      "x,y\n1,2",
      "1 2\n",
      "size",
      "|",
      "true,",
    ],
    endings: ["", "!\n.X\nXX\n", "?]\n.*\n**\n"],
  },
  words: {
    read: (text) => wordsToCells(text, { width: 60, height: 20 }),
    openings: ["", "a"],
    endings: [""],
  },
  names: { read: (text) => [labelFrom(text), libraryName(text)], openings: ["", "a"], endings: ["", "a"] },
  config: {
    read: throughFile(loadConfig),
    openings: [
      "",
      "#",
      "[",
      "a = ",
      "a = 1",
      ...[
        "world.rule",
        "matrix.start",
        "matrix.color_order",
        "night.start",
        "night.time_zone",
        "web.host",
        "mqtt.url",
        "look.palette",
      ].map((key) => `${key} = "`),
      'web.names = ["',
      'look.own_palette = ["',
    ],
    endings: ["", '!"', '!"]'],
  },
  ledmap: {
    read: throughFile(readLedmap),
    openings: ["", '{"map":[0,', '{"map":["', "//"],
    endings: ["", '!"]}'],
  },
};

const slowest = Object.entries(READERS).map(([reader, { read, openings, endings }]) => {
  let worst = { reader, ms: 0, input: "" };
  for (const [opening, run, ending] of openings.flatMap((o) =>
    RUNS.flatMap((r) => endings.map((e) => [o, r, e])),
  )) {
    const text = opening + run.repeat(Number(bytes) / Buffer.byteLength(run)) + ending;
    const before = process.cpuUsage();
    try {
      read(text);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
    const { user, system } = process.cpuUsage(before);
    const ms = (user + system) / 1000;
    if (ms > worst.ms) worst = { reader, ms, input: JSON.stringify([opening, run, ending]) };
  }
  return worst;
});
console.log(JSON.stringify(slowest));
