import { type Limit, STALLED_MS } from "./limits.ts";

/** One share of a quota, such as a connection or a request body's bytes. */
export interface Claim {
  readonly address: string;
  readonly amount: number;
  /** Since when it has been waiting for its client, if it is. */
  stuckSinceMs?(): number | undefined;
  /** Called when its share has been given to another claim. */
  evict(): void;
}

/** Shares out a limited resource, so that no address can keep it from the others. */
export class Quota {
  /** Oldest first. */
  private readonly claims = new Set<Claim>();
  private readonly heldBy = new Map<string, number>();
  private heldInAll = 0;

  constructor(private readonly limit: Limit) {}

  /** Says whether there was room, or room could be made. */
  take(claim: Claim, nowMs = performance.now()): boolean {
    for (;;) {
      const wanted = this.held(claim.address) + claim.amount;
      const isOverShare = wanted > this.limit.anAddress;
      if (!isOverShare && this.heldInAll + claim.amount <= this.limit.inAll) break;
      const loser = isOverShare
        ? this.stalled(nowMs, claim.address)
        : (this.stalled(nowMs) ?? this.oldestOfGreediest(wanted));
      if (!loser) return false;
      this.release(loser);
      loser.evict();
    }
    this.claims.add(claim);
    this.count(claim.address, claim.amount);
    return true;
  }

  /** Does nothing if the claim is not held. */
  release(claim: Claim): void {
    if (this.claims.delete(claim)) this.count(claim.address, -claim.amount);
  }

  private held(address: string): number {
    return this.heldBy.get(address) ?? 0;
  }

  private count(address: string, amount: number): void {
    this.heldInAll += amount;
    this.heldBy.set(address, this.held(address) + amount);
    if (this.held(address) === 0) this.heldBy.delete(address);
  }

  private stalled(nowMs: number, address?: string): Claim | undefined {
    for (const claim of this.claims) {
      if (address !== undefined && claim.address !== address) continue;
      if (nowMs > (claim.stuckSinceMs?.() ?? Infinity) + STALLED_MS) return claim;
    }
    return undefined;
  }

  /** The oldest claim of the address that holds the most, if that is more than `wanted`. */
  private oldestOfGreediest(wanted: number): Claim | undefined {
    const most = Math.max(...this.heldBy.values());
    if (most <= wanted) return undefined;
    for (const claim of this.claims) if (this.held(claim.address) === most) return claim;
    return undefined;
  }
}
