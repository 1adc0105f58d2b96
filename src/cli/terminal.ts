import { Refusal } from "../base/errors.ts";
import { oneLine } from "../base/log.ts";
import { KEY_HELP, listenToKeys } from "../buttons/keys.ts";
import type { Controller } from "../control/controller.ts";
import type { Status } from "../control/status.ts";
import { TerminalView } from "../displays/terminal.ts";

/** Shows the wall in this terminal and takes its keys. Returns a function that restores the terminal. */
export function attachTerminal(controller: Controller, address: string, onQuit: () => void): () => void {
  const view = new TerminalView(process.stdout, controller.picture);
  let known = "";
  let refusal = "";
  const draw = (): void => {
    const status = { ...controller.status(), faults: controller.faults("owner") };
    // A change of faults is also logged, over the picture.
    const layout = JSON.stringify([status.faults, status.width, status.height]);
    if (known !== layout) view.fit();
    known = layout;
    const counts = `generation ${status.generation} · population ${status.population}`;
    view.draw([
      `${counts}${status.paused ? " · paused" : ""} · ${address}`,
      KEY_HELP,
      refusal || noteOn(status, view.isCropped),
    ]);
  };
  const fit = (): void => {
    view.fit();
    draw();
  };
  const releaseKeys = listenToKeys(process.stdin, (key) => {
    if (key === "quit") return onQuit();
    refusal = "";
    try {
      controller.press(key, "down", "owner");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusal = error.message;
      draw();
    }
  });
  controller.on("frame", draw);
  draw();
  process.stdout.on("resize", fit);

  return (): void => {
    controller.off("frame", draw);
    process.stdout.off("resize", fit);
    view.close();
    releaseKeys();
  };
}

function noteOn({ on, faults, slowed, light }: Status, isCropped: boolean): string {
  if (faults.length > 0) return oneLine(faults[0].message);
  if (!on) return "Switched off. A key switches it on.";
  if (light === "dark") return "Dark for the night, or for a day off. A key wakes the wall.";
  if (slowed) return "Slowed down, so that the wall does not strobe.";
  return isCropped ? "The window shows only part of the wall. Make it larger." : "";
}
