import { type Light, lightSchedule, type NightHours } from "./night.ts";

const LOOK_EVERY_MS = 1000;

/** Whether it is night now, and whether someone has woken the wall. */
export class Daylight {
  light: Light = "day";
  /** When `update` next has something to do. */
  dueAtMs = -Infinity;
  private readonly lightAt: (epochMs: number) => Light;
  private awakeUntilMs = -Infinity;

  constructor(
    readonly hours: NightHours,
    private readonly epochMs: () => number,
  ) {
    this.lightAt = lightSchedule(hours);
  }

  update(nowMs: number): void {
    if (nowMs < this.dueAtMs) return;
    this.light = nowMs < this.awakeUntilMs ? "day" : this.lightAt(this.epochMs());
    this.dueAtMs = this.hours.mode === "none" ? Infinity : nowMs + LOOK_EVERY_MS;
  }

  wake(nowMs: number): void {
    this.awakeUntilMs = nowMs + this.hours.wake_minutes * 60_000;
    this.light = "day";
  }

  /** A phone wakes a dark wall, and keeps a woken one awake. A dimmed one can be seen as it is. */
  stir(nowMs: number): void {
    if (this.light === "dark" || nowMs < this.awakeUntilMs) this.wake(nowMs);
  }

  /** What the night makes of the day's brightness, in percent. */
  brightness(byDay: number): number {
    return this.light === "dim" ? Math.min(byDay, this.hours.brightness) : byDay;
  }
}
