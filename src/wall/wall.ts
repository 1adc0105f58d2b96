import { EventEmitter } from "node:events";
import type { Faults } from "../base/faults.ts";
import type { Config } from "../config/schema.ts";
import type { Grid } from "../life/grid.ts";
import type { Random } from "../life/random.ts";
import { Painter } from "../render/painter.ts";
import type { Picture } from "../render/picture.ts";
import type { Status } from "../server/api.ts";
import type { Command, Source } from "../show/command.ts";
import { Show, type Snapshot } from "../show/show.ts";
import type { Start } from "../show/start.ts";
import { FrameTimer } from "./frame-timer.ts";
import { addressInterlude, type Interlude, InterludePlayer } from "./interlude.ts";
import type { Leds } from "./leds.ts";
import { showSettingsOf } from "./show-settings.ts";

/** Even a paused or dark wall has a frame this often, which shows that the loop is alive. */
const IDLE_FRAME_MS = 4000;
/** One frame steps no longer than this, so that a world too large for its speed slows down and blocks nothing. */
const STEPPING_MS = 12;

export interface WallParts {
  readonly leds: Leds;
  readonly faults: Faults;
  readonly random: Random;
  nextSoup(): Grid;
  address(): string;
}

interface WallEvents {
  /** `picture.changed` lists what this frame changed, if anything. */
  frame: [nowMs: number];
  /** A person has changed what is playing. */
  action: [];
}

/** The frame loop: commands go into the show, and its cells out through the painter to the LEDs. */
export class Wall extends EventEmitter<WallEvents> {
  readonly show: Show;
  readonly timer = new FrameTimer((nowMs) => this.frame(nowMs));
  private readonly painter: Painter;
  private player: InterludePlayer | undefined;
  private askedBrightness = Infinity;
  private brightness = 0;
  private needsRewiring = false;

  constructor(
    public config: Config,
    opening: Snapshot,
    private readonly parts: WallParts,
  ) {
    super();
    this.painter = new Painter(config.matrix, config.look, parts.random);
    const surroundings = { stage: this.painter, nextSoup: parts.nextSoup, epochMs: (): number => Date.now() };
    this.show = new Show(showSettingsOf(config), surroundings, opening, performance.now());
    this.refresh();
  }

  get picture(): Picture {
    return this.painter.picture;
  }

  command(command: Command, source: Source): void {
    this.act(() => this.show.command(command, source, performance.now()));
    if (command === "show-address" && !this.player)
      this.interrupt(addressInterlude(this.parts.address(), this.picture));
  }

  play(start: Start): void {
    this.act(() => this.show.play(start, performance.now()));
  }

  keep(kept: boolean): void {
    this.act(() => this.show.keep(kept));
  }

  configure(config: Config): void {
    const before = this.config;
    this.config = config;
    if (JSON.stringify(config.matrix) !== JSON.stringify(before.matrix)) this.rewire();
    this.painter.restyle(config.look);
    this.act(() => this.show.configure(showSettingsOf(config), performance.now()));
  }

  /** Covers Life with an interlude, or uncovers it. Life plays on underneath. */
  interrupt(interlude: Interlude | undefined): void {
    if (interlude?.wiring || this.player?.interlude.wiring) this.rewire();
    this.player = interlude && new InterludePlayer(interlude, performance.now());
    if (!interlude) this.painter.cover(undefined);
    this.refresh();
  }

  /** Asks for a frame as soon as one may come. */
  refresh(): void {
    this.timer.request(-Infinity);
  }

  status(): Status {
    const { turn, pause, daylight } = this.show;
    const { width, height, edges, rule, generation, population } = turn.world;
    return {
      ...{ width, height, edges, rule: rule.name, generation, population },
      paused: pause !== undefined,
      pauseLapses: pause !== undefined && pause.lapsesAtMs !== Infinity,
      speed: this.config.world.speed,
      brightness: this.config.look.brightness,
      playing: { kind: turn.start.kind, name: turn.start.name, kept: turn.kept },
      slowed: this.painter.guard.isSlowing(performance.now()),
      limiting: this.parts.leds.output.limiter.isLimiting,
      light: daylight.light,
      guests: this.config.web.guests,
      faults: this.parts.faults.list(),
    };
  }

  private act(action: () => void): void {
    if (this.player && !this.player.interlude.wiring) this.interrupt(undefined);
    action();
    this.refresh();
    this.emit("action");
  }

  private rewire(): void {
    this.needsRewiring = true;
    this.painter.guard.relight();
  }

  private frame(nowMs: number): void {
    const { show, painter, parts } = this;
    const { guard } = painter;
    this.playInterlude(nowMs);
    guard.check(nowMs);
    while (show.advance(nowMs, guard.maxSpeed(nowMs))) {
      guard.check(nowMs);
      if (performance.now() > nowMs + STEPPING_MS) break;
    }

    const brightness = show.daylight.brightness(this.config.look.brightness);
    if (brightness > this.askedBrightness) guard.relight();
    this.askedBrightness = brightness;
    painter.paint(nowMs);
    if (guard.heldUntilMs === undefined) this.applyToLeds();
    parts.leds.show(painter.picture, this.brightness, nowMs);
    this.emit("frame", nowMs);

    const playDueAtMs = Math.min(show.dueAtMs(guard.maxSpeed(nowMs)), this.player?.dueAtMs ?? Infinity);
    const paintDueAtMs = Math.min(painter.dueAtMs(), parts.leds.output.limiter.dueAtMs);
    this.timer.request(Math.min(playDueAtMs, paintDueAtMs, guard.dueAtMs(nowMs), nowMs + IDLE_FRAME_MS));
  }

  private playInterlude(nowMs: number): void {
    if (!this.player || nowMs < this.player.dueAtMs) return;
    const colors = this.player.frameAt(nowMs);
    if (colors) this.painter.cover(colors);
    else this.interrupt(undefined);
  }

  /** Brightness and wiring can flash the wall too, so they wait for the guard like any change of cells. */
  private applyToLeds(): void {
    this.brightness = this.askedBrightness;
    if (this.needsRewiring) this.parts.leds.rewire(this.player?.interlude.wiring ?? { config: this.config });
    this.needsRewiring = false;
  }
}
