import { Backoff } from "../../src/base/backoff.ts";
import type { Status, StreamEvents } from "../../src/server/api.ts";
import type { Leds } from "./leds.ts";
import { sparseColors, threeBytes } from "./pixels.ts";

/** Two pings missed. A connection that died while the phone slept never reports an error. */
const SILENCE_MS = 25_000;

export type Counts = Pick<Status, "generation" | "population">;

/** Events that bring no data. `open` comes with each new connection, before which anything may have changed. */
export const NEWS = ["open", "ping", "settings", "starts", "library", "pressed"] as const;
export type News = (typeof NEWS)[number];

export interface WallListener {
  onReachable(isReachable: boolean): void;
  onStatus?(status: Status): void;
  onCounts?(counts: Counts): void;
  onNews?(news: News): void;
}

/** Keeps `leds` showing the wall whenever the page is in view, reconnecting for as long as it takes. */
export function followWall(leds: Leds, listener: WallListener): void {
  const backoff = new Backoff();
  let source: EventSource | undefined;
  let timer: number | undefined;

  function after(delayMs: number, action: () => void): void {
    clearTimeout(timer);
    timer = window.setTimeout(action, delayMs);
  }

  function on<Name extends keyof StreamEvents>(name: Name, handle: (data: StreamEvents[Name]) => void): void {
    source?.addEventListener(name, (event) => {
      after(SILENCE_MS, retry);
      handle(JSON.parse(event.data));
    });
  }

  // EventSource retries some failures by itself, but gives up for good when it is refused.
  function retry(): void {
    source?.close();
    listener.onReachable(false);
    after(backoff.nextDelayMs(), connect);
  }

  function connect(): void {
    source?.close();
    clearTimeout(timer);
    if (document.hidden) return;
    after(SILENCE_MS, retry);
    source = new EventSource("api/events?paced=1");
    source.addEventListener("error", retry);
    for (const news of NEWS) source.addEventListener(news, () => listener.onNews?.(news));
    on("ping", () => {});
    on("status", (status) => {
      leds.resize(status);
      listener.onStatus?.(status);
      listener.onCounts?.(status);
    });
    // The stream stalls without its receipt, so reconnect if that cannot be sent.
    on("mark", ({ url }) => void fetch(`.${url}`, { method: "POST" }).catch(connect));
    on("sparse-frame", (frame) => {
      backoff.reset();
      listener.onReachable(true);
      leds.resize(frame);
      const colors = sparseColors(frame);
      for (let cell = 0; cell < colors.length; cell++) leds.set(cell, colors[cell]);
    });
    on("changes", (changes) => {
      const bytes = atob(changes.pixels);
      for (let at = 0; at < bytes.length; at += 6) leds.set(threeBytes(bytes, at), threeBytes(bytes, at + 3));
      listener.onCounts?.(changes);
    });
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  connect();
}
