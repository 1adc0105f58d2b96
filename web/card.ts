// The card to print for guests. It is a page of its own, so the phone page never loads its QR encoder or its style.
import { renderSVG } from "uqr";
import { messageOf } from "../src/base/errors.ts";
import type { Address, Status } from "../src/server/api.ts";
import { Api } from "./api.ts";

const HEADINGS: Record<string, string> = {
  play: "Put your pattern on the wall",
  library: "Choose a pattern for the wall",
  watch: "Watch the wall on your phone",
};

function part<Kind extends HTMLElement>(selector: string): Kind {
  return document.querySelector(selector) as Kind;
}

async function showWall(): Promise<void> {
  const api = new Api();
  // Under a sub-path the page came through a proxy, whose address the wall does not know.
  const home = new URL(".", location.href);
  const isProxied = home.pathname !== "/";
  const { url, localUrl } = isProxied
    ? { url: home.href, localUrl: null }
    : await api.call<Address>("GET", "address");
  if (isProxied) showCode(".qr-card > .qr", url);
  const { guests, hasButtons } = await api.call<Status>("GET", "state");
  part("h1").textContent = HEADINGS[guests];
  part(".buttons").hidden = !hasButtons;
  part(".address").textContent = url;
  part(".local").textContent = localUrl && `or ${localUrl}`;
  part(".warning").hidden = !/^(127\.|localhost$|\[::1\]$)/.test(new URL(url).hostname);
}

/** The code is made here in the browser, so the password goes nowhere but onto the paper. */
function showWifi(): void {
  const [name, password] = ["#network", "#password"].map((field) => part<HTMLInputElement>(field).value);
  part(".wifi").hidden = name === "";
  part(".invitation").textContent =
    name === "" ? "Join the Wi-Fi, then point your camera here." : "2. Then here, to open the wall.";
  part(".wifi b").textContent = name;
  showCode(".wifi img", wifiText(name, password));
}

function showCode(selector: string, text: string): void {
  const svg = renderSVG(text, { ecc: "M", border: 4 });
  part<HTMLImageElement>(selector).src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/** ZXing's format, which phones' cameras read. "WPA" stands for WPA2 and WPA3 too. */
function wifiText(name: string, password: string): string {
  const escaped = (text: string): string => text.replace(/[\\;,":]/g, "\\$&");
  if (password === "") return `WIFI:T:nopass;S:${escaped(name)};;`;
  return `WIFI:T:WPA;S:${escaped(name)};P:${escaped(password)};;`;
}

part("fieldset").addEventListener("input", showWifi);
part("button").addEventListener("click", () => print());
showWall().catch((error) => part(".address").replaceChildren(messageOf(error)));
