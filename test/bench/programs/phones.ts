// Fifty watching phones, and either ten of the largest previews a second or a flood. Prints the answers' statuses.
import { once } from "node:events";
import { Agent, get, request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { count } from "../statistics.ts";

const [url, load, seconds] = process.argv.slice(2);
const endsAtMs = performance.now() + 1000 * Number(seconds);
/** 256 KiB of soup. */
const LARGEST = Buffer.from(
  count(512)
    .map(
      () =>
        `${count(511)
          .map(() => (Math.random() < 0.35 ? "*" : "."))
          .join("")}\n`,
    )
    .join(""),
);
const statuses = {};

async function send(path: string, body: Buffer | undefined, agent?: Agent) {
  const [response] = await once(
    request(url + path, { method: body ? "POST" : "GET", agent }).end(body),
    "response",
  );
  await once(response.resume(), "end");
  statuses[response.statusCode] = (statuses[response.statusCode] ?? 0) + 1;
}

for (const _ of count(50)) get(`${url}/api/events`, (response) => response.resume());

const preview = (agent?: Agent) => send("/api/preview?fit=crop", LARGEST, agent);
if (load === "party") {
  const previews = [];
  while (performance.now() < endsAtMs) previews.push(preview(), await sleep(100));
  await Promise.all(previews);
} else {
  // Each flooder has its own address, so that the rate limit does not turn the flood away cheaply.
  const flooders = count(100).map(async (i) => {
    const agent = new Agent({ keepAlive: true, localAddress: `127.0.1.${i}` });
    while (performance.now() < endsAtMs)
      await (i % 2 ? preview(agent) : send("/api/state", undefined, agent));
  });
  await Promise.all(flooders);
}
console.log(JSON.stringify(statuses));
process.exit();
