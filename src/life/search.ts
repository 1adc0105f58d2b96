/** Long work in small pieces. Each yield gives the work done since the last, so that its runner can rest. */
export type Search<Result> = Generator<number, Result>;

/** Runs a search without resting. */
export function resultOf<Result>(search: Search<Result>): Result {
  for (;;) {
    const progress = search.next();
    if (progress.done) return progress.value;
  }
}
