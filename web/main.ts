import type { Status } from "../src/server/api.ts";
import { Api } from "./api.ts";
import type { App } from "./app.ts";
import { homeScreen } from "./home/home.ts";
import { Leds } from "./live/leds.ts";
import { lostBanner } from "./live/lost-banner.ts";
import { type Counts, followWall } from "./live/stream.ts";
import { Screens } from "./ui/screens.ts";
import { Toast } from "./ui/toast.ts";
import { Watched } from "./ui/watched.ts";

const leds = new Leds("The wall, live");
const counts = new Watched<Counts>({ generation: 0, population: 0 });
const toast = new Toast();
let app: App | undefined;

function start(status: Status): App {
  const screens = new Screens(document.querySelector("main") as HTMLElement);
  const started = { api: new Api(), screens, toast, status: new Watched(status), drafts: {} };
  screens.open(homeScreen(started, leds, counts));
  return started;
}

document.body.append(toast.element);
followWall(leds, {
  onReachable: lostBanner(),
  onCounts: (latest: Counts): void => counts.set(latest),
  onStatus(status: Status): void {
    if (app) app.status.set(status);
    else app = start(status);
  },
});
