import { join } from "node:path";
import { deflateSync, inflateSync } from "node:zlib";
import * as z from "zod/mini";
import { EXPANDING, MAX_SIDE } from "../life/grid.ts";
import { parseRule } from "../life/rule.ts";
import type { Snapshot } from "../show/show.ts";
import { type FaultReporter, StoredFile } from "./stored-file.ts";

const side = z.int().check(z.gte(1), z.lte(MAX_SIDE));
const schema = z.object({
  width: side,
  height: side,
  generation: z.int().check(z.gte(0)),
  pausedBy: z.literal(["owner", "guest", null]),
  kind: z.literal(["soup", "pattern"]),
  name: z.nullable(z.string()),
  kept: z.boolean(),
  ownRule: z.nullable(z.string()),
  /** base64 of zlib of one byte a cell. zlib's checksum catches a flipped bit. */
  cells: z.string(),
});
export type StoredWorld = z.output<typeof schema>;

export function worldFile(stateDir: string, faults: FaultReporter): StoredFile<StoredWorld> {
  const parse = (json: unknown): StoredWorld => {
    const stored = schema.parse(json);
    toSnapshot(stored);
    return stored;
  };
  return new StoredFile(join(stateDir, "world.json"), parse, faults);
}

export function toStored({ grid, rule, generation, pausedBy, kind, name, kept }: Snapshot): StoredWorld {
  // The fastest level, since this runs between two frames.
  const cells = deflateSync(grid.cells, { level: 1 }).toString("base64");
  const { width, height } = grid;
  return { width, height, generation, pausedBy, kind, name, kept, ownRule: rule?.name ?? null, cells };
}

/** Throws if the cells or the rule are damaged. */
export function toSnapshot({ width, height, ownRule, cells: packed, ...rest }: StoredWorld): Snapshot {
  const cells = new Uint8Array(
    inflateSync(Buffer.from(packed, "base64"), { maxOutputLength: width * height }),
  );
  if (cells.length !== width * height || cells.some((state) => state > EXPANDING)) {
    throw new Error("The saved cells are not a world of the saved size.");
  }
  return { ...rest, grid: { width, height, cells }, rule: ownRule === null ? undefined : parseRule(ownRule) };
}
