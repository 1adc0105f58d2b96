import { IndexSet } from "../base/index-set.ts";
import { DEAD, liveCellsOf, type Size } from "../life/grid.ts";
import type { Random } from "../life/random.ts";
import type { World } from "../life/world.ts";
import { BLACK, type Color } from "./color.ts";
import type { Look } from "./look.ts";
import { Picture } from "./picture.ts";
import { Stylist } from "./stylist.ts";
import type { Mark, Theme } from "./theme.ts";
import { createTheme } from "./themes.ts";

/** A frame recolours at most this many cells, and fades about as many, so that no wall is too large to answer. */
const CELLS_A_FRAME = 65_536;

/** Gives each cell its colour. It recolours only the cells that have changed or are still fading. */
export class Painter {
  picture: Picture;
  private scene: { world: World; theme: Theme } | undefined;
  /** Colours that cover the world, such as text. */
  private overlay: Int32Array | undefined;
  /** Set while the world is faded out, to how long that takes. */
  private fadeOutMs: number | undefined;
  /** Cells whose colour must be worked out again. */
  private stale: IndexSet;
  private readonly stylist: Stylist;

  constructor(
    size: Size,
    private look: Look,
    /** The world is endless, so its palette drifts. */
    private drifts: boolean,
    private readonly random: Random,
  ) {
    this.stylist = new Stylist(random);
    this.picture = new Picture(size);
    this.stale = new IndexSet(size.width * size.height);
  }

  /** With a hue, the world's own cells carry it, as added ones would. */
  started(world: World, hue?: number): void {
    if (world.width !== this.picture.width || world.height !== this.picture.height) {
      this.picture = new Picture(world);
      this.stale = new IndexSet(world.width * world.height);
    }
    this.scene = { world, theme: createTheme(this.stylist.deal(this.look, this.drifts), world, this.random) };
    if (hue !== undefined) this.scene.theme.added(liveCellsOf(world.toGrid()), hue);
    this.stale.fill();
  }

  stepped(): void {
    const { world, theme } = this.startedScene();
    theme.stepped(this.stale);
    for (let i = 0; i < world.flipCount; i++) this.stale.add(world.flips[i]);
  }

  added(cells: Iterable<number>, mark: Mark | undefined): void {
    this.startedScene().theme.added(cells, mark);
    for (const cell of cells) this.stale.add(cell);
  }

  wentBack(flipped: Iterable<number>): void {
    this.startedScene().theme.wentBack(flipped);
    for (const cell of flipped) this.stale.add(cell);
  }

  /** Call every DRIFT_STEP_MS of play. */
  drift(): void {
    const palette = this.drifts ? this.stylist.drift(this.look) : undefined;
    if (!palette) return;
    this.startedScene().theme.setPalette(palette);
    this.stale.fill();
  }

  fadeOut(durationMs: number): void {
    this.fadeOutMs = durationMs;
    this.stale.fill();
  }

  fadeIn(): void {
    this.fadeOutMs = undefined;
    this.stale.fill();
  }

  cover(overlay: Int32Array | undefined): void {
    this.overlay = overlay;
    this.stale.fill();
  }

  restyle(look: Look, drifts: boolean): void {
    const isNew =
      look.theme !== this.look.theme || look.palette !== this.look.palette || drifts !== this.drifts;
    this.look = look;
    this.drifts = drifts;
    if (isNew && this.scene) this.started(this.scene.world);
  }

  /** More has changed than one frame can paint, so the world should wait. */
  get isBehind(): boolean {
    return this.stale.size > CELLS_A_FRAME;
  }

  /** There is more for `paint` to do. */
  get isBusy(): boolean {
    return this.stale.size > 0 || this.picture.fadingCount > 0;
  }

  paint(nowMs: number): void {
    const { stale, picture } = this;
    const isCrowded = picture.fadingCount >= CELLS_A_FRAME;
    const fadeMs = this.overlay || isCrowded ? 0 : (this.fadeOutMs ?? this.look.fade_ms);
    for (let left = Math.min(stale.size, CELLS_A_FRAME); left > 0; left--) {
      const cell = stale.pop();
      picture.fadeTo(cell, this.colorOf(cell), nowMs, fadeMs);
    }
    picture.advance(nowMs);
  }

  private startedScene(): { world: World; theme: Theme } {
    if (!this.scene) throw new Error("A world must be started before it changes.");
    return this.scene;
  }

  private colorOf(cell: number): Color {
    const { overlay, scene } = this;
    if (overlay) return overlay[cell];
    const isLit = scene && this.fadeOutMs === undefined && scene.world.stateAt(cell) !== DEAD;
    return isLit ? scene.theme.colorOf(cell) : BLACK;
  }
}
