import type { Searches } from "./searches.ts";

/** The longest that an upload waits behind the scouting. */
const SLICE_MS = 10;

/** Runs searches in short slices, resting between them to keep within their share of a core. */
export class Slices {
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly searches: Searches) {}

  /** Call after adding a search. A rest that has begun is not cut short, or new requests would overrun the share. */
  resume(): void {
    this.timer ??= setTimeout(() => this.slice(), 0);
  }

  private slice(): void {
    const { searches } = this;
    const { cpuShare } = searches;
    this.timer = undefined;
    if (cpuShare === undefined) return;
    const startedAtMs = performance.now();
    do searches.step();
    while (searches.cpuShare !== undefined && performance.now() < startedAtMs + SLICE_MS);
    const restMs = Math.ceil((performance.now() - startedAtMs) * (1 / cpuShare - 1));
    this.timer = setTimeout(() => this.slice(), restMs);
  }
}
