/** What buttons, keys and phones can ask of the wall. */
export type Command =
  | "toggle-pause"
  | "pause"
  | "resume"
  /** Pauses, and advances exactly one generation. */
  | "step"
  | "randomize"
  /** Pause has been held down: the show undoes the toggle that began the hold, and scrolls the address. */
  | "show-address";

/** Who asked. Keys at the terminal count as the owner. */
export type Source = "button" | "owner" | "guest";
