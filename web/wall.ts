import { Leds } from "./live/leds.ts";
import { lostBanner } from "./live/lost-banner.ts";
import { followWall } from "./live/stream.ts";

const leds = new Leds("The wall, live", new URLSearchParams(location.search).get("grid") === "1");
document.querySelector("main")?.append(leds.element);
followWall(leds, { onReachable: lostBanner() });

// Browsers go full screen only for a tap, and iPhones not at all.
if (document.fullscreenEnabled) {
  addEventListener("click", () => {
    void (document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen());
  });
}
