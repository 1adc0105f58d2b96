import type { Status } from "../src/server/api.ts";
import type { Api } from "./api.ts";
import type { Sketch } from "./draw/sketch.ts";
import type { Screens } from "./ui/screens.ts";
import type { Toast } from "./ui/toast.ts";
import type { Watched } from "./ui/watched.ts";

/** What every screen is given. */
export interface App {
  readonly api: Api;
  readonly screens: Screens;
  readonly toast: Toast;
  readonly status: Watched<Status>;
  /** Kept after their screens close, so that a pattern can be played, changed and played again. */
  readonly drafts: { text?: string; sketch?: Sketch };
}
