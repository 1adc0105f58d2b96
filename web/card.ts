import { messageOf } from "../src/base/errors.ts";
import { Api } from "./api.ts";

const address = document.querySelector(".address") as HTMLElement;
const warning = document.querySelector(".warning") as HTMLElement;
document.querySelector("button")?.addEventListener("click", () => print());

new Api().call<{ url: string }>("GET", "address").then(
  ({ url }) => {
    address.replaceChildren(url);
    warning.hidden = !/^(127\.|localhost$|\[::1\]$)/.test(new URL(url).hostname);
  },
  (error) => address.replaceChildren(messageOf(error)),
);
