import type { Fault } from "../src/base/errors.ts";
import type { Health, Settings, Status } from "../src/server/api.ts";
import type { Api } from "./api.ts";
import { Drafts } from "./drafts.ts";
import type { News } from "./live/stream.ts";
import { Player } from "./player.ts";
import type { Visit } from "./ui/screens.ts";
import type { Toast } from "./ui/toast.ts";
import { Watched } from "./ui/watched.ts";

/** What the screens have in common. */
export interface Shared {
  readonly api: Api;
  readonly toast: Toast;
  readonly status: Watched<Status>;
  /** Each is set when the event stream brings that news. */
  readonly news: Record<News, Watched<void>>;
  /** Missing until they have first come. */
  readonly settings: Watched<Settings | undefined>;
  /** In full, and only for the owner. */
  readonly faults: Watched<Fault[]>;
  readonly player: Player;
  readonly drafts: Drafts;
}

/** What each screen is given. */
export type App = Shared & Visit<Shared>;

/** Fetches the settings and faults, which the stream does not carry, and again whenever they change. */
export function share(given: Pick<Shared, "api" | "toast" | "status" | "news">): Shared {
  const { api, status, news } = given;
  const settings = new Watched<Settings | undefined>(undefined);
  const faults = new Watched<Fault[]>([]);
  let settingsAsked = 0;

  async function fetchSettings(): Promise<void> {
    const mine = ++settingsAsked;
    const latest = await api.call<Settings>("GET", "settings");
    if (mine === settingsAsked) settings.set(latest);
  }

  async function fetchFaults(): Promise<void> {
    if (!api.isOwner.value) faults.set([]);
    // A token from before `pin --reset` is refused here, which signs this phone out.
    if (api.isOwner.value) await api.call("GET", "session");
    const health = api.isOwner.value && (await api.call<Health>("GET", "health"));
    if (health && api.isOwner.value) faults.set(health.faults);
  }

  // Nobody tapped for these, so a failure is not announced: the banner tells of a lost link, and the next ping retries.
  const quietly = (fetch: () => Promise<void>) => (): void => void fetch().catch(() => {});
  const [askSettings, askFaults] = [quietly(fetchSettings), quietly(fetchFaults)];
  for (const source of [news.open, news.settings]) source.onChange(askSettings);
  news.ping.onChange(() => settings.value ?? askSettings());
  for (const source of [news.open, news.ping, api.isOwner]) source.onChange(askFaults);
  let known: string;
  status.watch((latest) => {
    if (known !== JSON.stringify(latest.faults)) askFaults();
    known = JSON.stringify(latest.faults);
  });
  askSettings();

  return { ...given, settings, faults, player: new Player(api, status, settings), drafts: new Drafts() };
}
