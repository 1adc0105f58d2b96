import { startWall } from "../support/wall.ts";

export const GLIDER = [".*.", "..*", "***"];

/** A wall that its owner has paused, with no fading, so that what a page draws can be compared with its cells. */
export async function stillWall({ width = 60, height = 20, config = "" } = {}) {
  const wall = await startWall({
    config: `matrix = { width = ${width}, height = ${height} }\nlook = { theme = "classic", fade_ms = 0 }\n${config}`,
  });
  await wall.post("/api/pause", undefined, wall.pin);
  return { ...wall, rows: async () => (await wall.state()).rows };
}

/** A whole wall's rows, dead but for `shape` at (x, y). */
export function rowsWith(shape: string[], x: number, y: number, width = 60, height = 20) {
  return Array.from({ length: height }, (_, row) =>
    (".".repeat(x) + (shape[row - y] ?? "")).padEnd(width, "."),
  );
}
