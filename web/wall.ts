import type { Status } from "../src/server/api.ts";
import { Leds } from "./live/leds.ts";
import { lostBanner } from "./live/link.ts";
import { followWall } from "./live/stream.ts";
import { h, refill } from "./ui/dom.ts";
import { icon } from "./ui/icons.ts";
import { whyUnseen } from "./words.ts";

/** The way back shows for this long after each touch, and otherwise leaves the wall alone. */
const EXIT_SHOWS_MS = 4000;

const query = new URLSearchParams(location.search);
const leds = new Leds("The wall, live", query.get("grid") === "1");
const remark = h("p", { class: "remark hint", role: "status" });
const exit = h("a", { class: "link exit", href: "./" }, icon("left"), "Back");
document.querySelector("main")?.append(leds.element, remark, exit);
if (query.get("qr") === "1") {
  void import("./qr.ts").then(({ addressCode }) =>
    remark.after(
      h("img", { class: "corner-qr", src: addressCode(), alt: "QR code that opens the wall’s page" }),
    ),
  );
}
followWall(leds, {
  onReachable: lostBanner(),
  onStatus: (status: Status): void => refill(remark, whyUnseen(status)),
});

let timer: number | undefined;
function showExit(): void {
  document.body.classList.add("touched");
  clearTimeout(timer);
  timer = window.setTimeout(() => document.body.classList.remove("touched"), EXIT_SHOWS_MS);
}
for (const type of ["pointermove", "pointerdown"]) addEventListener(type, showExit);
showExit();

// Browsers go full screen only for a tap, and iPhones not at all.
if (document.fullscreenEnabled) {
  addEventListener("click", ({ target }) => {
    if (exit.contains(target as Node)) return;
    void (document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen());
  });
}
