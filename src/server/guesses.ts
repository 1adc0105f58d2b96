const WINDOW_MS = 10 * 60_000;
const MAX_GUESSES_AN_ADDRESS = 5;
const MAX_GUESSES_OVERALL = 20;
const MAX_TRUSTED_ADDRESSES = 64;

/** Limits wrong PINs, from each address and from all of them together. */
export class Guesses {
  private wrong: { address: string; atMs: number }[] = [];
  /** Addresses that have given the PIN, which other people's guesses do not lock out. */
  private trusted: string[] = [];

  /** How long `address` must wait before it may give a PIN; 0 if it may now. */
  waitMs(address: string, nowMs: number): number {
    this.wrong = this.wrong.filter(({ atMs }) => nowMs < atMs + WINDOW_MS);
    const own = this.wrong.filter((guess) => guess.address === address).at(-MAX_GUESSES_AN_ADDRESS);
    const overall = this.trusted.includes(address) ? undefined : this.wrong.at(-MAX_GUESSES_OVERALL);
    return Math.max(0, ...[own, overall].map((guess) => (guess ? guess.atMs + WINDOW_MS - nowMs : 0)));
  }

  record(address: string, isRight: boolean, nowMs: number): void {
    if (!isRight) this.wrong.push({ address, atMs: nowMs });
    else if (!this.trusted.includes(address))
      this.trusted = [address, ...this.trusted].slice(0, MAX_TRUSTED_ADDRESSES);
  }
}
