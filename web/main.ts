import type { Status } from "../src/server/api.ts";
import { Api } from "./api.ts";
import { type Shared, share } from "./app.ts";
import { homeScreen } from "./home/home.ts";
import { LATE_SCREENS } from "./late/screens.ts";
import { Leds } from "./live/leds.ts";
import { lostBanner, waitingBar } from "./live/link.ts";
import { type Counts, followWall, NEWS, type News } from "./live/stream.ts";
import { Screens } from "./ui/screens.ts";
import { Toast } from "./ui/toast.ts";
import { Watched } from "./ui/watched.ts";

const api = new Api();
const toast = new Toast();
const leds = new Leds("The wall, live");
const counts = new Watched<Counts>({ generation: 0, population: 0 });
const news = Object.fromEntries(NEWS.map((name) => [name, new Watched<void>(undefined)])) as Shared["news"];
let status: Watched<Status> | undefined;

function start(first: Status): void {
  status = new Watched(first);
  const shared = share({ api, toast, status, news });
  const wanted = Object.entries(LATE_SCREENS).find(([name]) => location.hash === `#${name}`)?.[1];
  const main = document.querySelector("main") as HTMLElement;
  new Screens(main, shared, (app) => homeScreen(app, leds, counts), wanted);
}

document.body.append(toast.element, waitingBar(api.pending));
followWall(leds, {
  onReachable: lostBanner(),
  onCounts: (latest: Counts): void => counts.set(latest),
  onStatus: (latest: Status): void => (status ? status.set(latest) : start(latest)),
  onNews: (name: News): void => news[name].set(),
});
