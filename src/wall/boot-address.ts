import { addressInterlude } from "./interlude.ts";
import type { Wall } from "./wall.ts";

const LOOK_EVERY_MS = 2000;
const GIVE_UP_MS = 5 * 60_000;

/**
 * Scrolls the page's address once, as soon as there is one: at boot, Wi-Fi comes up after the wall does.
 * It does not once someone has used the wall, nor at night. Returns a function that calls it off.
 */
export function showAddressAtBoot(wall: Wall, address: () => string | undefined): () => void {
  const giveUpAtMs = performance.now() + GIVE_UP_MS;
  const timer = setInterval(look, LOOK_EVERY_MS);
  wall.once("action", cancel);
  look();
  return cancel;

  function look(): void {
    const found = address();
    if (found && !wall.show.isDark) wall.interrupt(addressInterlude(found, wall.picture));
    if (found || performance.now() > giveUpAtMs) cancel();
  }

  function cancel(): void {
    clearInterval(timer);
    wall.off("action", cancel);
  }
}
