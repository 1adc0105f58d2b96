import type { Request, RequestHandler } from "express";
import { Refusal } from "../base/errors.ts";

/** Refuses a client's requests past `limit` in a window. It uses the monotonic clock, since a Pi's time of day jumps. */
export function rateLimit(
  { limit, windowMs }: { limit: number; windowMs: number },
  message: string,
  clientOf: (request: Request) => string,
): RequestHandler {
  /** Oldest first. */
  const windows = new Map<string, { count: number; endsAtMs: number }>();
  return (request, response, next): void => {
    const nowMs = performance.now();
    for (const [client, { endsAtMs }] of windows) {
      if (endsAtMs > nowMs) break;
      windows.delete(client);
    }
    const client = clientOf(request);
    const window = windows.get(client) ?? { count: 0, endsAtMs: nowMs + windowMs };
    windows.set(client, window);
    window.count++;
    const secondsLeft = String(Math.ceil((window.endsAtMs - nowMs) / 1000));
    response.set({
      "RateLimit-Policy": `${limit};w=${windowMs / 1000}`,
      "RateLimit-Limit": limit,
      "RateLimit-Remaining": Math.max(0, limit - window.count),
      "RateLimit-Reset": secondsLeft,
    });
    if (window.count > limit) {
      response.set("Retry-After", secondsLeft);
      throw new Refusal("too-many-requests", message);
    }
    next();
  };
}
