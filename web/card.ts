import { messageOf } from "../src/base/errors.ts";
import { Api } from "./api.ts";

const address = document.querySelector(".address") as HTMLElement;
document.querySelector("button")?.addEventListener("click", () => print());

new Api().call<{ url: string }>("GET", "address").then(
  ({ url }) => address.replaceChildren(url),
  (error) => address.replaceChildren(messageOf(error)),
);
