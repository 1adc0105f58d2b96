import { colorOfHue, toHex } from "../src/render/color.ts";
import type { Settings, State, Status } from "../src/server/api.ts";
import { Stored, Watched } from "./ui/watched.ts";

/** Pure blue is too dark to see on the page, so every hue is paled a little. */
const PALEST_CHANNEL = 0x48;
const CLASSIC_HUE = 140;
/** The golden angle, which keeps each next hue far from all before it. */
const HUE_STEP = 137;
const TOLD_MS = 60_000;

/** This phone's part in the game: its colour, and what it last put on the wall. */
export class Player {
  readonly hue = new Stored("hue", Math.floor(Math.random() * 360));
  readonly hasTouched = new Stored("has-touched", false);
  /** Set for a while once someone else has replaced what this phone played or added. */
  readonly lost = new Watched<"played" | "added" | undefined>(undefined);
  private last: { startId: number; how: "played" | "added"; isSeen?: boolean } | undefined;
  private playedId: number | undefined;
  private timer: number | undefined;

  constructor(
    private readonly status: Watched<Status>,
    private readonly settings: Watched<Settings | undefined>,
  ) {
    // Stored at once, so that the first hue stays.
    this.hue.set(this.hue.value);
    const paint = (): void => document.body.style.setProperty("--own", toHex(this.color));
    this.hue.watch(paint);
    settings.onChange(paint);
    status.onChange(() => this.noticeLoss());
  }

  /** The classic theme has one colour for everyone. */
  get hasColor(): boolean {
    return this.settings.value?.theme !== "classic";
  }

  get color(): number {
    return colorOfHue(this.hasColor ? this.hue.value : CLASSIC_HUE, PALEST_CHANNEL);
  }

  /** Someone else's pattern has only just begun, so it would be kinder to add to it. */
  get shouldAdd(): boolean {
    const { id, isNew } = this.status.value.playing;
    return isNew && id !== this.playedId;
  }

  changeColor(): void {
    this.hue.set((this.hue.value + HUE_STEP) % 360);
  }

  /** Call before this phone replaces what plays, so that the change is not blamed on someone else. */
  letGo(): void {
    this.last = undefined;
    this.lost.set(undefined);
  }

  async send<Answer extends State>(how: "played" | "added", request: () => Promise<Answer>): Promise<Answer> {
    // The stream may tell of the new start before the answer says whose it is.
    this.letGo();
    const answer = await request();
    const startId = answer.playing.id;
    if (how === "played") this.playedId = startId;
    this.last = { startId, how };
    this.noticeLoss();
    return answer;
  }

  private noticeLoss(): void {
    const { id, chosenBy, kept } = this.status.value.playing;
    const { last } = this;
    if (!last) return;
    // Until the stream has caught up with the answer, it still tells of an earlier start.
    last.isSeen ||= id >= last.startId;
    if (!last.isSeen || id === last.startId) return;
    this.last = undefined;
    // These follow a turn that ran to its end, so nobody cut it short.
    if (chosenBy === "wall" || kept) return;
    this.lost.set(last.how);
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.lost.set(undefined), TOLD_MS);
  }
}
