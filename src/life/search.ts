/** A long computation. It yields often, with the work done since the last yield, so that its caller can pause it. */
export type Search<Result> = Generator<number, Result>;

/** Runs a search to its end. */
export function resultOf<Result>(search: Search<Result>): Result {
  for (;;) {
    const progress = search.next();
    if (progress.done) return progress.value;
  }
}
