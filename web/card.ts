// The card to print for guests. It is a page of its own, so the phone page never loads its QR encoder or its style.
import { messageOf } from "../src/base/errors.ts";
import type { Address, Settings, Status } from "../src/server/api.ts";
import { Api } from "./api.ts";
import { addressCode, codeOf, proxiedAddress } from "./qr.ts";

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
  part<HTMLImageElement>(".qr-card > .qr").src = addressCode();
  const proxied = proxiedAddress();
  const { url, localUrl } = proxied
    ? { url: proxied, localUrl: null }
    : await api.call<Address>("GET", "address");
  const { guests, hasButtons } = await api.call<Status>("GET", "state");
  part("h1").textContent = HEADINGS[guests];
  part(".buttons").hidden = !hasButtons;
  // The diagrams are of Conway's rule, and would mislead beside a wall that is set to another.
  part(".life").hidden = (await api.call<Settings>("GET", "settings")).rule !== "B3/S23";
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
  part<HTMLImageElement>(".wifi img").src = codeOf(wifiText(name, password));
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
