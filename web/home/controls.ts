import type { App } from "../app.ts";
import { followStatus, may } from "../rights.ts";
import { button, h, refill, tool } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";

/** Pause, Step, Back and Randomize, and the owner's Keep it up and Switch off. */
export function controls(app: App): HTMLElement[] {
  const { api, status, toast } = app;
  const command = (name: string): Promise<void> => toast.attempt(() => api.call("POST", name));
  /** Each tap counts, even before the last is answered. */
  const repeating = (name: string) => (): void => void command(name);

  function randomize(): Promise<void> {
    app.player.letGo();
    return command("randomize");
  }

  const pause = button("tool", () => command(status.value.paused ? "resume" : "pause"));
  const back = tool("stepBack", "Back", repeating("back"));
  back.setAttribute("aria-label", "Back one generation");
  // Back shares Step's place, so that Pause and Randomize stay where they are.
  const steps = h("div", { class: "steps" }, back, tool("step", "Step", repeating("step")));
  const tools = h("fieldset", { class: "tools" }, pause, steps, tool("dice", "Randomize", randomize));

  const toggleKeep = (): Promise<void> =>
    toast.attempt(() => api.call(status.value.playing.kept ? "DELETE" : "POST", "keep"));
  const keep = button("", toggleKeep, icon("pin"), "Keep it up");
  const power = button("", () => command(status.value.on ? "off" : "on"));
  const owners = h("div", { class: "tools owners" }, keep, power);

  followStatus(app, () => {
    const { on, paused, playing } = status.value;
    refill(pause, icon(paused ? "play" : "pause"), paused ? "Resume" : "Pause");
    pause.classList.toggle("primary", paused && on);
    back.hidden = !paused;
    // For the owner, the row stays while the wall is off. Hiding it would move Switch on.
    tools.disabled = !may(app, "press");
    tools.hidden = tools.disabled && !api.isOwner.value;
    owners.hidden = !api.isOwner.value;
    keep.disabled = !on;
    keep.setAttribute("aria-pressed", String(playing.kept));
    refill(power, icon("power"), on ? "Switch off" : "Switch on");
    power.classList.toggle("primary", !on);
  });
  return [tools, owners];
}
