import type { Fault } from "./errors.ts";
import type { Log } from "./log.ts";

const DAY_MS = 24 * 3_600_000;

/** Who may see a fault. */
export type Audience = "anyone" | "owner";

/** What is wrong right now. Each fault is logged once, however often its part is retried. */
export class Faults {
  private readonly messages = new Map<string, { message: string; audience: Audience }>();
  onChange: () => void = () => {};

  constructor(private readonly log: Log) {}

  raise(source: string, message: string, audience: Audience = "anyone"): void {
    if (this.messages.get(source)?.message === message) return;
    this.messages.set(source, { message, audience });
    this.log.error(`${source}: ${message}`);
    this.onChange();
  }

  /** For something that went wrong once and is over. It shows for a day, so that it does not hide later faults. */
  raiseForADay(source: string, message: string): void {
    this.raise(source, message);
    setTimeout(() => {
      if (this.messages.get(source)?.message === message && this.messages.delete(source)) this.onChange();
    }, DAY_MS).unref();
  }

  clear(source: string): void {
    if (!this.messages.delete(source)) return;
    this.log.info(`${source}: working again`);
    this.onChange();
  }

  list(reader: Audience = "anyone"): Fault[] {
    return [...this.messages]
      .filter(([, { audience }]) => audience === "anyone" || reader === "owner")
      .map(([source, { message }]) => ({ source, message }));
  }
}
