import { CycleWatch } from "../life/fate.ts";
import { LullWatch } from "../life/lull.ts";
import { type Physics, World } from "../life/world.ts";
import type { Start } from "./start.ts";

/** How long ships may circle a torus with nothing else going on. */
const SHIPS_MS = 20_000;
/** Under some rules a pattern never settles, and one guest must not have the wall for good. */
const LONGEST_TURN_MS = 3_600_000;
const SHORTEST_LULL = 16;
const GLIDER_GENERATIONS_A_CELL = 4;

export interface TurnLengths {
  /** How long a settled world stays up. */
  readonly holdMs: number;
  /** The least that a sent pattern plays. */
  readonly turnMs: number;
}

/** One start's time on the wall. Only time spent playing counts, so a pause or a night takes none of it. */
export class Turn {
  readonly world: World;
  playedMs = 0;
  /** It stays until someone replaces it. */
  kept = false;
  private readonly cycle: CycleWatch;
  private readonly lull = new LullWatch();
  private lullBeganMs = 0;
  private settledAtMs: number | undefined;

  constructor(
    readonly start: Start,
    wall: Physics,
    generation = 0,
  ) {
    this.world = new World(start.grid, { edges: wall.edges, rule: start.rule ?? wall.rule }, generation);
    this.cycle = new CycleWatch(this.world);
  }

  step(): void {
    this.world.step();
    this.cycle.observe();
    this.lull.observe(this.world);
    if (this.lull.length === 0) this.lullBeganMs = this.playedMs;
    const isSettled = this.cycle.period !== undefined || this.hasOnlyShips();
    this.settledAtMs = isSettled ? (this.settledAtMs ?? this.playedMs) : undefined;
  }

  isOver({ holdMs, turnMs }: TurnLengths): boolean {
    const heldUntilMs = (this.settledAtMs ?? Infinity) + holdMs;
    const isPattern = this.start.kind === "pattern";
    const endsAtMs = isPattern ? Math.max(turnMs, Math.min(heldUntilMs, LONGEST_TURN_MS)) : heldUntilMs;
    return !this.kept && this.playedMs >= endsAtMs;
  }

  private hasOnlyShips(): boolean {
    const { edges, width, height } = this.world;
    // A sent pattern's ships may be aimed at something, so they get a whole lap to reach it.
    const lap = this.start.kind === "pattern" ? GLIDER_GENERATIONS_A_CELL * Math.max(width, height) : 0;
    const isLongLull = this.lull.length >= Math.max(SHORTEST_LULL, lap);
    return edges === "wrap" && isLongLull && this.playedMs - this.lullBeganMs >= SHIPS_MS;
  }
}
