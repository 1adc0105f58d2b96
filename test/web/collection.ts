import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { toRows } from "../../src/life/grid.ts";
import { readPattern } from "../../src/patterns/read.ts";
import { scratchFolder } from "../support/folders.ts";

export const rowsOf = (apgcode: string) => toRows(readPattern(Buffer.from(apgcode)).grid);

/** A state folder whose wall has seen these objects so many times in 600 soups. The first is the latest. */
export function folderWithFinds(
  counts: Record<string, number> = { xs8_25ak8: 1, xp2_7: 1800, xq4_153: 15 },
  firstSeen = new Date().toISOString(),
) {
  const folder = scratchFolder();
  const finds = Object.entries(counts).map(([apgcode, count]) => ({
    apgcode,
    rows: rowsOf(apgcode),
    count,
    firstSeen,
  }));
  writeFileSync(join(folder, "finds.json"), JSON.stringify({ format: 1, soups: 600, finds }));
  return folder;
}
