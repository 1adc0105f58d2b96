import type { Log } from "./log.ts";

export interface Fault {
  /** The part that is failing: "display", "buttons", or what could not be stored or read. */
  readonly source: string;
  /** The cause and the fix. */
  readonly message: string;
}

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

  clear(source: string): void {
    if (!this.messages.delete(source)) return;
    this.log.info(`${source}: working again`);
    this.onChange();
  }

  list(): Fault[] {
    return [...this.messages].map(([source, message]) => ({ source, message }));
  }
}
