import type { Ash, Origin } from "../life/ash.ts";
import { LIFE } from "../life/rule.ts";
import type { World } from "../life/world.ts";

/** Follows a turn's runs, and hands over the ash of each once. */
export class AshWatch {
  private origin: Origin | undefined;
  private ash: Ash | undefined;

  begin(world: World, beganWithGlider: boolean): void {
    if (world.rule.name === LIFE.name)
      this.origin = { grid: world.toGrid(), generation: world.generation, beganWithGlider };
  }

  /** The world no longer follows from the run's origin. */
  spoil(): void {
    this.origin = undefined;
  }

  wentBack({ generation }: World): void {
    if (this.origin?.beganWithGlider && generation <= this.origin.generation) this.spoil();
  }

  settled(world: World): void {
    const { origin } = this;
    if (origin) this.ash = { origin, grid: world.toGrid(), generation: world.generation, edges: world.edges };
    this.origin = undefined;
  }

  take(): Ash | undefined {
    const { ash } = this;
    this.ash = undefined;
    return ash;
  }
}
