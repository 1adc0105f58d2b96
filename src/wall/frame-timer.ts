import { FRAME_MS } from "../render/picture.ts";
import type { Health } from "../server/api.ts";

const LATENESS_SAMPLES = 1024;

/** Calls for frames when they are due and no more than 60 times a second, and records how late they come. */
export class FrameTimer {
  private timer: NodeJS.Timeout | undefined;
  private dueAtMs = Infinity;
  private lastFrameAtMs = -Infinity;
  private isStopped = false;
  private readonly latenessMs = new Float64Array(LATENESS_SAMPLES);
  private frameCount = 0;

  constructor(private readonly onFrame: (nowMs: number) => void) {}

  /** Asks for a frame at `atMs`, unless one is coming sooner. */
  request(atMs: number): void {
    const nowMs = performance.now();
    const dueAtMs = Math.max(atMs, nowMs, this.lastFrameAtMs + FRAME_MS);
    if (this.isStopped || dueAtMs >= this.dueAtMs) return;
    this.dueAtMs = dueAtMs;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.fire(), Math.ceil(dueAtMs - nowMs));
  }

  /** Runs a frame that is overdue. Timers wait for all ready sockets, so a busy server calls this between them. */
  catchUp(): void {
    if (performance.now() >= this.dueAtMs) this.fire();
  }

  stop(): void {
    this.isStopped = true;
    this.dueAtMs = Infinity;
    clearTimeout(this.timer);
  }

  lateness(): Health["latenessMs"] {
    const sorted = this.latenessMs.slice(0, this.frameCount).sort();
    const at = (share: number): number =>
      Number((sorted[Math.ceil(share * sorted.length) - 1] ?? 0).toFixed(2));
    return { p50: at(0.5), p99: at(0.99), max: at(1) };
  }

  private fire(): void {
    clearTimeout(this.timer);
    // A timer may fire a fraction of a millisecond early, which must not look like nothing being due.
    const nowMs = Math.max(performance.now(), this.dueAtMs);
    this.latenessMs[this.frameCount++ % LATENESS_SAMPLES] = nowMs - this.dueAtMs;
    this.lastFrameAtMs = nowMs;
    this.dueAtMs = Infinity;
    this.onFrame(nowMs);
  }
}
