import { once } from "node:events";
import { createServer, request } from "node:http";
import { onTestFinished } from "vitest";

/** Puts the wall under /wall/ at another port, and holds its event stream back between `hold` and `release`. */
export async function startProxy(wallUrl: string) {
  const strays: string[] = [];
  const streams = new Set();
  const server = createServer((incoming, outgoing) => {
    const { url, method, headers } = incoming;
    if (!url.startsWith("/wall/")) return void outgoing.writeHead(404).end(String(strays.push(url)));
    const onward = request(
      wallUrl + url.slice("/wall".length),
      { method, headers, agent: false },
      (answer) => {
        outgoing.writeHead(answer.statusCode, answer.headers);
        if (url.includes("events?")) streams.add(answer);
        answer.pipe(outgoing);
      },
    );
    incoming.pipe(onward).on("error", () => outgoing.destroy());
    outgoing.on("close", () => onward.destroy());
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return {
    url: `http://127.0.0.1:${server.address().port}/wall/`,
    /** Requests that missed the sub-path. */
    strays,
    hold: () => streams.forEach((stream) => void stream.pause()),
    release: () => streams.forEach((stream) => void stream.resume()),
  };
}
