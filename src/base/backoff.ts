const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 10_000;

/** How long to wait before trying failed hardware again. */
export class Backoff {
  private delayMs = FIRST_DELAY_MS;

  constructor(private readonly longestDelayMs = LONGEST_DELAY_MS) {}

  nextDelayMs(): number {
    const delayMs = this.delayMs;
    this.delayMs = Math.min(delayMs * 2, this.longestDelayMs);
    return delayMs;
  }

  reset(): void {
    this.delayMs = FIRST_DELAY_MS;
  }
}
