// Node's --enable-source-maps would parse every map at start-up and hold it. Here they are read only after a crash.
import { readFileSync } from "node:fs";
import { SourceMap } from "node:module";
import { messageOf } from "./errors.ts";
import type { Log } from "./log.ts";
import { VERSION } from "./version.ts";

const FRAME = /^\s+at /;
/** The end of `at name (/path/main.js:12:345)`, or of `at async /path/main.js:12:345`. */
const BUNDLED_PLACE = /(?<=\(|at |async )(\/.+\.js):(\d+):(\d+)(?=\)?$)/;

/** Logs the headline, then the error's stack with the names and lines of the source files, a frame to a line. */
export function logCrash(log: Log, headline: string, error: unknown): void {
  log.error(headline);
  if (!(error instanceof Error)) return;
  log.error(`  ${error.name} in Lifewall ${VERSION}, on Node ${process.version}`);

  const maps = new Map<string, SourceMap>();
  const sourcePlaceOf = (place: string, file: string, line: string, column: string): string => {
    try {
      const map = maps.get(file) ?? new SourceMap(JSON.parse(readFileSync(`${file}.map`, "utf8")));
      maps.set(file, map);
      // A stack counts from 1, and a map from 0.
      const entry = map.findEntry(Number(line) - 1, Number(column) - 1);
      if (!("originalSource" in entry)) return place;
      const source = entry.originalSource.replace(/^(\.\.\/)+/, "");
      return `${source}:${entry.originalLine + 1}:${entry.originalColumn + 1}`;
    } catch {
      // Addons' scripts are not bundled, so they have no map and need none.
      return place;
    }
  };
  // The message may hold a guest's text, made to look like a frame.
  const frames = (error.stack ?? "").replace(messageOf(error), "").split("\n");
  for (const frame of frames.filter((line) => FRAME.test(line))) {
    log.error(frame.replace(BUNDLED_PLACE, sourcePlaceOf));
  }
}

/** Whether this is a programming error. Other errors explain themselves, and a stack would only bury their advice. */
export function isBug(error: unknown): boolean {
  return error instanceof TypeError || error instanceof RangeError || error instanceof ReferenceError;
}
