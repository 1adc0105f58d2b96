// Holds the rpi-ws281x addon, which blocks while it sends, can crash, and takes over its process's signals.
import { readSync, writeSync } from "node:fs";
import { loadAddon } from "../base/addons.ts";
import { messageOf } from "../base/errors.ts";
import { type ChildSettings, END_OF_ANSWER } from "./ws281x-protocol.ts";

interface Ws281xAddon {
  configure(settings: ChildSettings): void;
  render(pixels: Uint32Array): void;
  reset(): void;
}

const STDIN = 0;
const STDERR = 2;

/** False once the parent has closed the display, or has died. */
function readFrame(pixels: Uint32Array): boolean {
  for (let filled = 0; filled < pixels.byteLength; ) {
    const count = readSync(STDIN, pixels, filled, pixels.byteLength - filled, null);
    if (count === 0) return false;
    filled += count;
  }
  return true;
}

/** Never yields to the event loop, so the addon's signal handlers, which exit, never run. */
function serve(addon: Ws281xAddon, settings: ChildSettings): void {
  addon.configure(settings);
  // After a failed configure, reset() crashes: so that stays outside the try.
  try {
    const pixels = new Uint32Array(settings.leds);
    writeSync(STDERR, END_OF_ANSWER);
    while (readFrame(pixels)) {
      addon.render(pixels);
      writeSync(STDERR, END_OF_ANSWER);
    }
  } finally {
    // Darkens the chain, and frees DMA memory that belongs to the firmware and would outlive this process.
    addon.reset();
  }
}

// Ctrl-C and systemd signal both processes at once, and the parent still has its last frame to send.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => {});

try {
  serve(loadAddon<Ws281xAddon>("rpi-ws281x"), JSON.parse(process.argv[2]));
  process.exit(0);
} catch (error) {
  writeSync(STDERR, messageOf(error) + END_OF_ANSWER);
  process.exit(1);
}
