/**
 * Between the ws281x driver and its child. Settings go as JSON in the child's one argument, and frames go to
 * its standard input, one 32-bit word an LED. The child answers its start and each frame on standard error:
 * the library reports a failed send only by printing there, so the complaint is sure to come before the answer.
 */
export interface ChildSettings {
  readonly leds: number;
  readonly gpio: number;
  readonly dma: number;
  /** The library ignores a name that it does not know, and "grbw" is the only one with white. */
  readonly stripType: "grb" | "grbw";
}

/** Ends an answer. Any text before it says what went wrong. */
export const END_OF_ANSWER = "\0";
