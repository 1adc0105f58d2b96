import type { AddonName } from "../base/addons.ts";
import type { Chain, Frame } from "../render/frame.ts";

/**
 * An open chain of LEDs. Every error that a driver throws gives the cause and the fix, since the owner reads
 * it in the log and on the page.
 */
export interface Display {
  /**
   * Resolves with the number of bytes put on the wire. Writes never overlap, and the first is a whole frame.
   * After a write has failed, the only call that follows is `close`.
   */
  write(frame: Frame): Promise<number>;
  /** Lets go of the device. Only ws281x, whose library insists, also darkens the LEDs. Never fails. */
  close(): Promise<void>;
}

/**
 * All that the rest of Lifewall may ask about a configured display. Only `open` touches a device or loads the
 * code that drives it, so the rest is cheap and works on any computer.
 */
export interface Driver {
  /** It lights real LEDs, which need a power budget, refreshing and blanking. */
  readonly isHardware: boolean;
  /** The far end applies the LEDs' colour order, so the wire carries plain RGB or RGBW. */
  readonly sendsPlainRgb: boolean;
  /** The longest wait before a failed display is opened again. Left out: the usual back-off. */
  readonly longestRetryMs?: number;
  readonly needs: Needs;
  /** What one process at a time may write to, named as a refusal names it. */
  readonly locks: readonly string[];
  /** How long a whole frame keeps the wire busy. It is 0 where the wire sets no pace. */
  frameMs(chain: Chain): number;
  /** Mistakes in its own config keys, each with its fix. Any of them stops the start. */
  mistakesFor?(chain: Chain): string[];
  /** The cause and the fix, if it cannot drive a chain of this length. */
  whyCannotCarry(chain: Chain): string | undefined;
  /** Use `openDisplay`, which takes the locks first. */
  open(chain: Chain): Promise<Display>;
}

/** What a driver needs of the computer: `install` provides it, and `doctor` checks it. */
export interface Needs {
  readonly addon?: AddonName;
  /** The BCM numbers that it takes on every board, and that buttons therefore cannot. */
  readonly gpios?: readonly number[];
  /** The device that it sends through, and the size of the transfer that carries a whole chain. */
  readonly spi?: { readonly device: string; frameBytes(chain: Chain): number };
  /** The pin that it drives with the PWM hardware, which the headphone output also uses. */
  readonly pwmGpio?: number;
  /** It programs the chip of a Pi before the Pi 5 directly, so the service must run as root. */
  readonly rawChipAccess?: boolean;
}

/** The lock on a chain. It is named by the data pin, since two drivers or devices can reach one pin. */
export function chainLockOn(gpio: number): string {
  return `The LED chain on GPIO${gpio}`;
}

/** The `changed` of a whole frame. */
export function everyLedOf({ ledCount }: Chain): Int32Array {
  return new Int32Array(ledCount).map((_, led) => led);
}

/** Sends one black frame, and closes the display. */
export async function darken(display: Display, chain: Chain): Promise<void> {
  try {
    await display.write({
      bytes: new Uint8Array(chain.ledCount * chain.channels),
      changed: everyLedOf(chain),
    });
  } finally {
    await display.close();
  }
}
