import type { Source } from "./command.ts";

const GUEST_PAUSE_MS = 5 * 60_000;

/** A pause, which a guest cannot leave behind for ever. */
export interface Pause {
  readonly lapsesAtMs: number;
}

/** A guest who pauses or steps a wall that the owner has paused does not make that pause lapse. */
export function pauseBy(source: Source, nowMs: number, standing?: Pause): Pause {
  const lapses = source === "guest" && standing?.lapsesAtMs !== Infinity;
  return { lapsesAtMs: lapses ? nowMs + GUEST_PAUSE_MS : Infinity };
}
