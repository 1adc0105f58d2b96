type Queued = <T>(action: () => Promise<T>) => Promise<T>;

/** Runs actions one after another. A failure rejects only its own caller, and the next action still runs. */
export function oneAtATime(): Queued {
  let last: Promise<unknown> = Promise.resolve();
  return <T>(action: () => Promise<T>): Promise<T> => {
    const result = last.then(action);
    last = result.catch(() => {});
    return result;
  };
}
