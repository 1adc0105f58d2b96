import type { Log } from "../base/log.ts";
import type { LiveConfig } from "../config/live.ts";
import type { Jobs } from "../jobs/jobs.ts";
import type { SavedPatterns } from "../storage/library.ts";
import type { Secrets } from "../storage/pin.ts";
import type { Wall } from "../wall/wall.ts";
import type { Health } from "./api.ts";

/** What the server is given to work with. */
export interface Services {
  readonly wall: Wall;
  readonly config: LiveConfig;
  readonly jobs: Jobs;
  readonly library: SavedPatterns;
  readonly log: Log;
  /** The folder of the built page. */
  readonly webDir: string;
  secrets(): Promise<Secrets>;
  address(): string;
  health(): Omit<Health, "streams">;
}
