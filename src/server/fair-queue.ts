/**
 * Runs one task of each address in each turn of the event loop. Node accepts only one connection a turn, so if one
 * address's hundreds of requests all ran in every turn, a newcomer would wait many seconds to be let in.
 */
export class FairQueue {
  private readonly waiting = new Map<string, Set<() => void>>();

  /** Returns the way to withdraw the task, should it still be waiting. */
  add(address: string, task: () => void): () => void {
    const tasks = this.waiting.get(address) ?? new Set();
    if (!this.waiting.has(address)) this.runSoon(address, tasks);
    this.waiting.set(address, tasks.add(task));
    return (): void => void tasks.delete(task);
  }

  /** Each task has its own callback, so that what it awaits runs before the next task, and a frame can come between. */
  private runSoon(address: string, tasks: Set<() => void>): void {
    setImmediate(() => {
      const [first] = tasks;
      tasks.delete(first);
      if (tasks.size > 0) this.runSoon(address, tasks);
      else this.waiting.delete(address);
      first?.();
    });
  }
}
