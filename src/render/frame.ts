/** The shape of an LED chain. */
export interface Chain {
  readonly ledCount: number;
  /** Bytes an LED: 3, or 4 with white. */
  readonly channels: number;
}

/** What a display is sent. Nothing in it changes until the write has settled. */
export interface Frame {
  /** The whole chain, in chain order, each LED's bytes already in the order that the wire wants. */
  readonly bytes: Uint8Array;
  /** The LEDs to send, ascending and never none. A whole frame lists them all. */
  readonly changed: Int32Array;
}
