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

/** The `changed` of a whole frame. */
export function everyLedOf({ ledCount }: Chain): Int32Array {
  return new Int32Array(ledCount).map((_, led) => led);
}
