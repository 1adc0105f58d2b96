import { recipeOf } from "../config/schema.ts";
import type { Jobs } from "../jobs/jobs.ts";
import type { PlacedUpload, PlaceRequest, Preview, Upload } from "../jobs/tasks.ts";
import type { Source } from "../show/command.ts";
import type { Controller } from "./controller.ts";
import type { Right } from "./rights.ts";

/** A pattern on its way to the wall. */
export interface Sending extends Upload {
  /** `send` for a guest's own cells or words, and `press` for a library entry. */
  readonly right: Right;
  /** In place of the name in the file. */
  readonly name?: string | undefined;
  readonly hue?: number | undefined;
  /** It is added to the running world, and does not replace it. */
  readonly adds?: boolean | undefined;
  /** It ends a guest's pause. */
  readonly resumes?: boolean | undefined;
}

/** Reads a pattern on the worker, and then plays, adds or only previews it. */
export class Sender {
  constructor(
    private readonly controller: Controller,
    private readonly jobs: Pick<Jobs, "run">,
  ) {}

  async send(sending: Sending, source: Source): Promise<PlacedUpload> {
    const { controller } = this;
    const { right, hue, edges, adds, resumes } = sending;
    controller.requireCanChange(right, source);
    const placed = await this.jobs.run("place", this.requestFor(sending));
    const { grid, rule, banner, name = null } = placed;
    if (adds) controller.add(grid, hue, source, right);
    else
      controller.play(
        { kind: "pattern", name: sending.name ?? name, grid, rule, edges, hue, banner },
        source,
        right,
      );
    if (resumes) controller.endGuestsPause(source);
    return placed;
  }

  preview(sending: Sending, source: Source): Promise<Preview> {
    this.controller.requireRight(sending.right, source);
    const onto = sending.adds ? this.controller.world().grid : undefined;
    return this.jobs.run("preview", { ...this.requestFor(sending), onto });
  }

  private requestFor({ bytes, invert, placing, edges, isWords, adds }: Sending): PlaceRequest {
    const wall = recipeOf(this.controller.config);
    if (!adds) return { bytes, invert, placing, edges, isWords, wall };
    return { bytes, invert, placing, isWords, adds, wall: { ...wall, ...this.controller.physics } };
  }
}
