import { randomUUID } from "node:crypto";
import type { ServerResponse } from "node:http";
import { addressOf } from "./connections.ts";
import { event } from "./events.ts";
import { hangUp } from "./node-internals.ts";
import type { Claim } from "./quota.ts";
import { Receipts } from "./receipts.ts";

/** One open event stream. It is sent nothing new until the last has left, so that no backlog grows for it. */
export class Viewer implements Claim {
  readonly id = randomUUID();
  readonly address: string;
  readonly amount = 1;
  /** Only a paced stream has them. */
  readonly receipts: Receipts | undefined;
  /** The events that the socket has yet to take. */
  unsent: readonly Buffer[] = [];
  /** Since when it has been skipped. It then needs the whole picture again. */
  behindSinceMs: number | undefined;

  constructor(
    private readonly response: ServerResponse,
    isPaced: boolean,
    private readonly onSent: () => void,
  ) {
    this.address = addressOf(response.req.socket);
    this.receipts = isPaced ? new Receipts() : undefined;
  }

  roomBytes(): number {
    return this.unsent.length > 0 ? 0 : (this.receipts?.roomBytes(performance.now()) ?? Infinity);
  }

  send(events: readonly Buffer[]): void {
    const mark = this.receipts?.send(lengthOf(events), performance.now());
    const url = `/api/events/${this.id}/${mark}`;
    this.unsent = mark === undefined ? events : [...events, event("mark", { url })];
    for (const bytes of this.unsent.slice(0, -1)) this.response.write(bytes);
    this.response.write(this.unsent.at(-1), (error) => {
      if (error) return;
      this.unsent = [];
      this.onSent();
    });
  }

  stuckSinceMs(): number | undefined {
    return this.behindSinceMs;
  }

  evict(): void {
    this.unsent = [];
    hangUp(this.response.req.socket);
  }
}

export function lengthOf(events: readonly Buffer[]): number {
  return events.reduce((total, { length }) => total + length, 0);
}
