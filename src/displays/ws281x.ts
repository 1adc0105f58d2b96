import { closeSync, openSync, readFileSync } from "node:fs";
import { REBUILD_ADDONS } from "../base/addons.ts";
import { oneLine } from "../base/log.ts";
import type { Chain, Frame } from "../render/frame.ts";
import type { Display, Needs } from "./display.ts";
import { ws281xSpiFrameBytes } from "./spi-code.ts";
import { checkTransferSize, explainSpiError } from "./spidev.ts";
import { Ws281xProcess } from "./ws281x-process.ts";

export interface Ws281xOptions {
  readonly gpio: number;
  readonly dma: number;
}

const USE_SPI = 'move the data wire to GPIO10 (pin 19) and set driver = "spi"';

/** Where the library finds each byte of a "grb" or "grbw" LED in its 0xWWRRGGBB word, in the order sent. */
const SHIFT_OF_CHANNEL = [8, 16, 0, 24];

export async function openWs281x({ gpio, dma }: Ws281xOptions, needs: Needs, chain: Chain): Promise<Display> {
  if (needs.spi) checkSpi(needs.spi.device, chain);
  if (needs.pwmGpio !== undefined && hasAnalogueAudio()) {
    throw new Error(
      `The headphone output uses the same PWM hardware as GPIO${gpio}. Turn it off with \`sudo lifewall install --boot-config\` and a reboot, or ${USE_SPI}.`,
    );
  }

  const { ledCount, channels } = chain;
  const child = new Ws281xProcess({ leds: ledCount, gpio, dma, stripType: channels === 4 ? "grbw" : "grb" });
  const complaint = await child.started;
  if (complaint) {
    await child.stop();
    throw new Error(explain(complaint, gpio, chain));
  }

  const pixels = new Uint32Array(ledCount);
  return {
    async write({ bytes, changed }: Frame): Promise<number> {
      for (const led of changed) {
        pixels[led] = 0;
        for (let i = 0; i < channels; i++) pixels[led] |= bytes[led * channels + i] << SHIFT_OF_CHANNEL[i];
      }
      const complaint = await child.send(pixels);
      if (complaint) throw new Error(explain(complaint, gpio, chain));
      return bytes.length;
    },
    close: (): Promise<void> => child.stop(),
  };
}

/** The library gives one message for a missing device and a forbidden one, and finds a small buffer late. */
function checkSpi(device: string, chain: Chain): void {
  checkTransferSize(chain, ws281xSpiFrameBytes);
  try {
    closeSync(openSync(device, "r+"));
  } catch (error) {
    throw new Error(explainSpiError(error, device, ws281xSpiFrameBytes(chain)));
  }
}

function hasAnalogueAudio(): boolean {
  try {
    return readFileSync("/proc/asound/cards", "utf8").includes("bcm2835 Headphones");
  } catch {
    // The file is there only while a sound driver is loaded.
    return false;
  }
}

function explain(complaint: string, gpio: number, chain: Chain): string {
  // The addon's loader has already given the cause and the fix.
  if (complaint.includes(REBUILD_ADDONS)) return complaint;
  if (complaint.includes("Hardware revision is not supported")) {
    return `The ws281x driver does not know this board, and cannot work on a Pi 5. Instead, ${USE_SPI}.`;
  }
  if (/mailbox device|mmap\(\) failed|Unable to map registers/.test(complaint)) {
    return `The ws281x driver needs root to drive GPIO${gpio}. Run it with sudo (for the service, run sudo lifewall install again), or ${USE_SPI}.`;
  }
  if (complaint.includes("Unable to initialize SPI")) {
    return `The ws281x driver could not set up GPIO10, for which it needs /dev/gpiomem. Add this user to the gpio group, or set driver = "spi".`;
  }
  if (complaint.includes("Can't send spi message")) {
    return `The ws281x driver could not send a frame of ${ws281xSpiFrameBytes(chain)} bytes over SPI. If the SPI buffer is smaller, add spidev.bufsiz=65536 to /boot/firmware/cmdline.txt and reboot; if not, look in dmesg.`;
  }
  return `The ws281x driver failed (${oneLine(complaint)}). If this goes on, run lifewall doctor, or ${USE_SPI}.`;
}
