/** Where the frame loop gets its time, so that it can also run faster than real time. */
export interface Clock {
  /** Never jumps or runs backwards. */
  nowMs(): number;
  /** The time of day, which may jump. */
  epochMs(): number;
  /** Returns a function that cancels it. */
  after(delayMs: number, action: () => void): () => void;
}

export const SYSTEM_CLOCK: Clock = {
  nowMs: (): number => performance.now(),
  epochMs: (): number => Date.now(),
  after(delayMs: number, action: () => void): () => void {
    // An overdue frame asks for a negative delay, of which newer Nodes warn in the log.
    const timer = setTimeout(action, Math.max(0, Math.ceil(delayMs)));
    return (): void => clearTimeout(timer);
  },
};

/** A clock that moves only when `pass` is called. */
export class VirtualClock implements Clock {
  private elapsedMs = 0;
  /** Soonest first. */
  private timers: { atMs: number; action(): void }[] = [];

  constructor(private readonly startEpochMs = 0) {}

  nowMs(): number {
    return this.elapsedMs;
  }

  epochMs(): number {
    return this.startEpochMs + this.elapsedMs;
  }

  after(delayMs: number, action: () => void): () => void {
    const timer = { atMs: this.elapsedMs + Math.max(0, delayMs), action };
    this.timers.splice(this.timers.findLastIndex(({ atMs }) => atMs <= timer.atMs) + 1, 0, timer);
    return (): void => {
      this.timers = this.timers.filter((other) => other !== timer);
    };
  }

  pass(durationMs: number): void {
    const endMs = this.elapsedMs + durationMs;
    for (let next = this.timers[0]; next && next.atMs <= endMs; next = this.timers[0]) {
      this.timers.shift();
      this.elapsedMs = next.atMs;
      next.action();
    }
    this.elapsedMs = endMs;
  }
}
