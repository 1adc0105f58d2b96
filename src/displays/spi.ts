import { loadAddon } from "../base/addons.ts";
import type { Chain, Frame } from "../render/frame.ts";
import type { Display } from "./display.ts";
import { spiAddressOf } from "./spi-bus.ts";
import { encodeChannel, LATCH_BYTES, SPI_BYTES_PER_CHANNEL, spiFrameBytes } from "./spi-code.ts";
import { checkTransferSize, explainSpiError } from "./spidev.ts";

export interface SpiOptions {
  readonly spi_device: string;
  readonly spi_hz: number;
}

type Done = (error: Error | null) => void;

interface SpiDevice {
  transfer(message: { sendBuffer: Buffer; byteLength: number }[], done: Done): void;
  close(done: Done): void;
}

interface SpiAddon {
  openSync(bus: number, chipSelect: number, options: { maxSpeedHz: number }): SpiDevice;
}

export function openSpi(options: SpiOptions, chain: Chain): Display {
  checkTransferSize(chain, spiFrameBytes);
  const device = openDevice(options, chain);
  const { channels } = chain;
  /** A latch, the whole chain in SPI code, and a latch. It is kept, so only changed LEDs are encoded again. */
  const sendBuffer = Buffer.alloc(spiFrameBytes(chain));
  /** The code that a short frame's last latch lies over, while that frame is on the wire. */
  const underLatch = new Uint8Array(LATCH_BYTES);

  function write({ bytes, changed }: Frame): Promise<number> {
    for (let i = 0; i < changed.length; i++) {
      const led = changed[i];
      for (let at = led * channels; at < (led + 1) * channels; at++) {
        encodeChannel(bytes[at], sendBuffer, LATCH_BYTES + at * SPI_BYTES_PER_CHANNEL);
      }
    }

    // LEDs past the last changed one hear nothing, and keep their colours.
    const byteLength = spiFrameBytes({ ledCount: changed[changed.length - 1] + 1, channels });
    const latchAt = byteLength - LATCH_BYTES;
    for (let i = 0; i < LATCH_BYTES; i++) {
      underLatch[i] = sendBuffer[latchAt + i];
      sendBuffer[latchAt + i] = 0;
    }

    return new Promise((resolve, reject) => {
      device.transfer([{ sendBuffer, byteLength }], (error) => {
        sendBuffer.set(underLatch, latchAt);
        if (error) reject(new Error(explainSpiError(error, options.spi_device, sendBuffer.length)));
        else resolve(byteLength);
      });
    });
  }
  return { write, close: (): Promise<void> => new Promise((resolve) => device.close(() => resolve())) };
}

function openDevice({ spi_device, spi_hz }: SpiOptions, chain: Chain): SpiDevice {
  const addon = loadAddon<SpiAddon>("spi-device");
  const { bus, chipSelect } = spiAddressOf(spi_device);
  try {
    return addon.openSync(bus, chipSelect, { maxSpeedHz: spi_hz });
  } catch (error) {
    throw new Error(explainSpiError(error, spi_device, spiFrameBytes(chain)));
  }
}
