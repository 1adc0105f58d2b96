import { isDeepStrictEqual } from "node:util";
import type { Snapshot } from "../show/show.ts";
import { ignoreNotSaved, type StoredFile } from "./stored-file.ts";
import { type StoredWorld, toStored } from "./world.ts";

const AFTER_ACTION_MS = 1000;
const ROUTINE_MS = 5 * 60_000;
/** What the file system adds to each save, on top of the file itself. */
const SAVE_OVERHEAD_BYTES = 76 * 1024;
/** SD cards wear out, so a large world is saved less often than a small one. */
const ROUTINE_BYTES_A_MS = 40_000_000 / 86_400_000;

/** Saves the world shortly after a person's action, every few minutes otherwise, and on the way out. */
export class Autosave {
  private timer: NodeJS.Timeout;
  private isSaveNear = false;
  private lastSaved: StoredWorld | undefined;

  constructor(
    private readonly file: Pick<StoredFile<StoredWorld>, "write">,
    private readonly snapshot: () => Snapshot,
  ) {
    this.timer = setTimeout(() => void this.save(), ROUTINE_MS);
  }

  /** Actions that follow one another quickly share one save. */
  soon(): void {
    if (this.isSaveNear) return;
    this.saveIn(AFTER_ACTION_MS);
    this.isSaveNear = true;
  }

  close(): Promise<void> {
    const saved = this.save();
    clearTimeout(this.timer);
    return saved;
  }

  private saveIn(delayMs: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.save(), delayMs);
  }

  private async save(): Promise<void> {
    const world = toStored(this.snapshot());
    this.isSaveNear = false;
    this.saveIn(Math.max(ROUTINE_MS, (world.cells.length + SAVE_OVERHEAD_BYTES) / ROUTINE_BYTES_A_MS));
    if (isDeepStrictEqual(world, this.lastSaved)) return;
    this.lastSaved = undefined;
    try {
      await this.file.write(world);
      this.lastSaved = world;
    } catch (error) {
      ignoreNotSaved(error);
    }
  }
}
