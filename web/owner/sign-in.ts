import type { App } from "../app.ts";
import { h } from "../ui/dom.ts";
import { promptForm } from "../ui/prompt.ts";
import type { Screen } from "../ui/screens.ts";
import { settingsScreen } from "./settings.ts";

const PIN_LENGTH = 6;

/** Opens the settings, by way of the PIN if need be. */
export function openOwner(app: App): void {
  const { api, screens } = app;
  const toSettings = (): void => screens.replace(settingsScreen(app));
  screens.open(api.isOwner.value ? settingsScreen(app) : signInScreen(app, toSettings));
}

export function signInScreen({ api }: App, onSignedIn: () => void): Screen {
  const input = h("input", {
    class: "pin",
    inputmode: "numeric",
    autocomplete: "off",
    required: true,
    pattern: `\\d{${PIN_LENGTH}}`,
    title: "Six digits",
  });
  const hint = h(
    "p",
    { class: "hint" },
    "To see the PIN, run ",
    h("code", {}, "lifewall pin"),
    " on the wall’s computer.",
  );
  async function submit(pin: string): Promise<void> {
    await api.signIn(pin);
    if (input.isConnected) onSignedIn();
  }
  const form = promptForm("Six-digit PIN", input, "Sign in", submit, hint);
  input.addEventListener("input", () => {
    input.value = input.value.replace(/\D/g, "").slice(0, PIN_LENGTH);
    if (input.value.length === PIN_LENGTH) form.querySelector("button")?.click();
  });
  return { title: "Owner’s sign-in", body: [form], onShow: (): void => input.focus() };
}
