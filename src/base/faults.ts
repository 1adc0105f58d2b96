import type { Fault } from "./errors.ts";
import type { Log } from "./log.ts";

const MENTION_MS = 24 * 3_600_000;

/** What is wrong right now. Each fault is logged once, however often its part is retried. */
export class Faults {
  private readonly messages = new Map<string, string>();
  onChange: () => void = () => {};

  constructor(private readonly log: Log) {}

  raise(source: string, message: string): void {
    if (this.messages.get(source) === message) return;
    this.messages.set(source, message);
    this.log.error(`${source}: ${message}`);
    this.onChange();
  }

  /** For something that went wrong once and is over. It shows for a day, so that it does not hide later faults. */
  mention(source: string, message: string): void {
    this.raise(source, message);
    setTimeout(() => {
      if (this.messages.get(source) === message && this.messages.delete(source)) this.onChange();
    }, MENTION_MS).unref();
  }

  clear(source: string): void {
    if (!this.messages.delete(source)) return;
    this.log.info(`${source}: working again`);
    this.onChange();
  }

  list(): Fault[] {
    return [...this.messages].map(([source, message]) => ({ source, message }));
  }
}
