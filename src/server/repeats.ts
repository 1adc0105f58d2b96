const REMEMBERED_KEYS = 256;

/** Lets a client send a request again when its answer was lost, without the work being done twice. */
export class Repeats<Result> {
  private readonly results = new Map<string, Promise<Result>>();

  /** Does `work`, unless it is under way or has succeeded under this key. */
  once(key: string, work: () => Promise<Result>): Promise<Result> {
    const result = this.results.get(key) ?? work();
    this.results.set(key, result);
    result.catch(() => this.results.delete(key));
    const [oldest] = this.results.keys();
    if (this.results.size > REMEMBERED_KEYS) this.results.delete(oldest);
    return result;
  }
}
