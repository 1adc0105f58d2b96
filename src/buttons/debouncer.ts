/** Longer than a spike picked up from the LED wires, and too short for a person to notice. */
const PRESS_SETTLE_MS = 6;
/** Nobody waits for a release, so it can outlast the chatter of a worn contact. */
const RELEASE_SETTLE_MS = 20;

const settleMsOf = (isDown: boolean): number => (isDown ? PRESS_SETTLE_MS : RELEASE_SETTLE_MS);

/** Turns one pin's raw edges into presses and releases: a level counts once it has lasted. */
export class Debouncer {
  private isDown = false;
  private unsettled: { isDown: boolean; sinceMs: number } | undefined;
  private timer: NodeJS.Timeout | undefined;
  private lastLook: NodeJS.Immediate | undefined;

  constructor(private readonly onChange: (isDown: boolean) => void) {}

  edge(isDown: boolean, atMs: number): void {
    // Edges that queued behind a busy event loop arrive together, and only their times show a tap.
    const earlier = this.unsettled;
    if (earlier && atMs - earlier.sinceMs >= settleMsOf(earlier.isDown)) this.settle();
    this.cancel();
    if (isDown === this.isDown) return;

    this.unsettled = { isDown, sinceMs: atMs };
    this.timer = setTimeout(() => {
      // A late timer runs ahead of waiting input, which may hold the end of a spike.
      this.lastLook = setImmediate(() => this.settle());
    }, settleMsOf(isDown));
  }

  cancel(): void {
    clearTimeout(this.timer);
    clearImmediate(this.lastLook);
    this.unsettled = undefined;
  }

  private settle(): void {
    this.cancel();
    this.isDown = !this.isDown;
    this.onChange(this.isDown);
  }
}
