import { execFile } from "node:child_process";
import type { Log } from "../base/log.ts";

/** Each message costs a process, so send few; four to a period leave room for slow ticks and a lost one. */
const FEEDS_PER_WATCHDOG_PERIOD = 4;
const NOTIFY_TIMEOUT_MS = 10_000;

/**
 * Tells systemd how the service is doing, and does nothing outside systemd. Node has no Unix datagram
 * sockets, so the messages go through `systemd-notify`.
 */
export class ServiceNotifier {
  private readonly feedEveryMs: number | undefined;
  private lastFedMs = Number.NEGATIVE_INFINITY;
  private isFailing = false;

  constructor(
    private readonly env: NodeJS.ProcessEnv,
    private readonly log: Log,
  ) {
    const watchdogMs = Number(env.WATCHDOG_USEC) / 1000;
    this.feedEveryMs = watchdogMs > 0 ? watchdogMs / FEEDS_PER_WATCHDOG_PERIOD : undefined;
  }

  /** For the frame loop to call on every tick. There is no timer here, so a stuck loop gets restarted. */
  alive(nowMs: number): void {
    if (this.feedEveryMs === undefined || nowMs - this.lastFedMs < this.feedEveryMs) return;
    this.lastFedMs = nowMs;
    this.send("WATCHDOG=1");
  }

  send(message: "READY=1" | "WATCHDOG=1" | "STOPPING=1"): void {
    if (!this.env.NOTIFY_SOCKET) return;
    execFile("systemd-notify", [message], { env: this.env, timeout: NOTIFY_TIMEOUT_MS }, (error) => {
      if (error && !this.isFailing) {
        this.log.warn(
          `systemd did not get ${message}, and may restart the wall (${error.message.trim()}). The unit needs NotifyAccess=all, and systemd-notify on its PATH.`,
        );
      }
      this.isFailing = error !== null;
    });
  }
}
