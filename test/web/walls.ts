import { startWall } from "../support/wall.ts";

export const GLIDER = [".*.", "..*", "***"];

/** A wall that its owner has paused, with no fading, so that what a page draws can be compared with its cells. */
export async function stillWall({ width = 60, height = 20, config = "", theme = "classic", stateDir } = {}) {
  const wall = await startWall({
    config: `matrix = { width = ${width}, height = ${height} }\nlook = { theme = "${theme}", fade_ms = 0 }\nworld.scout_percent = 0\n${config}`,
    stateDir,
    opening: { paused: true },
  });
  const change = (patch) => wall.request("PATCH", "/api/settings", patch, wall.pin);
  const settings = async () => (await wall.request("GET", "/api/settings")).body;
  return { ...wall, change, settings, rows: async () => (await wall.state()).rows };
}

/** A whole wall's rows, dead but for `shape` at (x, y). */
export function rowsWith(shape: string[], x: number, y: number, width = 60, height = 20) {
  return Array.from({ length: height }, (_, row) =>
    (".".repeat(x) + (shape[row - y] ?? "")).padEnd(width, "."),
  );
}

/** Settings under which it is now the middle of the night. */
export function nightNow() {
  const hour = (offset: number) => `${(new Date().getUTCHours() + offset) % 24}:00`;
  return { mode: "off", time_zone: "UTC", start: hour(22), end: hour(2) };
}
