// The built daemon under abuse from loopback. Each load is bounded in count; speeds are for the benchmarks.
import { once } from "node:events";
import { Agent } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { MAX_BODIES, MAX_CONNECTIONS, MAX_REQUESTS_A_WINDOW, MAX_STREAMS } from "../../src/server/limits.ts";
import { startDaemon } from "../support/daemon.ts";
import { openSocket, rawRequest, watch } from "./clients.ts";

const HEAP_OF_THE_UNIT = ["--max-semi-space-size=1", "--max-old-space-size=64"];
const times = <T>(count: number, make: (i: number) => Promise<T>) =>
  Promise.all(Array.from({ length: count }, (_, i) => make(i)));
const upload = (headers: string) => `POST /api/pattern HTTP/1.1\r\nHost: localhost\r\n${headers}\r\n\r\n`;
const statusLine = async (socket) => String((await once(socket, "data"))[0]).split("\r\n")[0];

/** A wall playing a kept glider. Afterwards it must be playing it still, take commands, and stop cleanly. */
async function wallUnderTest() {
  const daemon = await startDaemon({
    args: ["--size", "32x32", "--edges", "wrap"],
    nodeArgs: HEAP_OF_THE_UNIT,
  });
  await daemon.post("/api/pattern", ".*.\n..*\n***");
  await daemon.post("/api/keep", undefined, daemon.pin());
  const expectUnharmed = async () => {
    const { generation } = await daemon.state();
    await expect.poll(async () => (await daemon.state()).generation).toBeGreaterThan(generation);
    const { body } = await daemon.post("/api/step");
    expect(body).toMatchObject({ paused: true, population: 5, faults: [] });
    expect(await daemon.stop()).toBe(0);
    expect(daemon.output().trim().split("\n")).toHaveLength(1);
    expect(
      (await (await startDaemon({ stateDir: daemon.stateDir, args: ["--size", "32x32"] })).state()).rows,
    ).toEqual(body.rows);
  };
  return { ...daemon, expectUnharmed };
}

test("a party of 50 phones on one address meets no limit", async () => {
  const { url, request, post, expectUnharmed } = await wallUnderTest();
  const statuses = await times(50, async () => {
    const gets = ["/", "/main.js", "/style.css", "/api/patterns", "/api/starts"].map((path) =>
      request("GET", path),
    );
    const answers = await Promise.all([...gets, post("/api/preview", "***")]);
    return [(await watch(url)).response.statusCode, ...answers.map(({ status }) => status)];
  });
  expect(new Set(statuses.flat())).toEqual(new Set([200]));
  await expectUnharmed();
});

test.runIf(process.platform === "linux")(
  "a flood from one address is cut off, and others are served",
  async () => {
    const { url, expectUnharmed } = await wallUnderTest();
    const agent = new Agent({ keepAlive: true, maxSockets: 20, localAddress: "127.0.0.2" });
    onTestFinished(() => agent.destroy());
    let refusal: unknown;
    for (let sent = 0; sent < 5 * MAX_REQUESTS_A_WINDOW && !refusal; sent += 100) {
      const answers = await times(100, () => rawRequest(`${url}/api/address`, { method: "GET", agent }));
      refusal = answers.find(({ status }) => status !== 200);
    }
    expect(refusal).toMatchObject({ status: 429, body: { error: { code: "too-many-requests" } } });
    await expectUnharmed();
  },
);

test("floods of the largest patterns, and of ones that expand hugely, are each answered", async () => {
  const { post, expectUnharmed } = await wallUnderTest();
  const bodies = [
    `${"*.".repeat(500)}\n`.repeat(260),
    `x = 1, y = 1\n${"1024o$".repeat(1024)}!`,
    "200000o180000$o!",
  ];
  const answers = await times(150, (i) =>
    post(i % 2 ? "/api/preview?fit=crop" : "/api/pattern", bodies[i % 3]),
  );
  const outcomes = new Set(answers.map(({ status, body }) => body.error?.code ?? status));
  outcomes.delete("busy");
  expect(outcomes).toEqual(new Set([200, "too-large"]));
  await expectUnharmed();
});

test("a body past the limit is refused before it has been sent, whether declared or not", async () => {
  const { url, expectUnharmed } = await wallUnderTest();
  const declared = await openSocket(url, upload("Content-Length: 9000000000"));
  const chunked = await openSocket(
    url,
    `${upload("Transfer-Encoding: chunked")}ffffff\r\n${"*".repeat(300_000)}`,
  );
  expect(await Promise.all([declared, chunked].map(statusLine))).toEqual(
    Array(2).fill("HTTP/1.1 413 Payload Too Large"),
  );
  await expectUnharmed();
});

test("stalled, half-open and garbled connections are dropped, and cannot keep guests from playing", async () => {
  const { url, post, expectUnharmed } = await wallUnderTest();
  const stalled = await times(MAX_BODIES, () => openSocket(url, `${upload("Content-Length: 1000")}***`));
  const others = await times(100, (i) =>
    openSocket(url, ["", "GET / HT", "\x16\x03\x01\0\xff", upload("X: y").slice(0, -2)][i % 4]),
  );
  others[1].end();
  expect((await post("/api/resume")).status).toBe(200);
  const previewAmongStalled = async () => ({
    status: (await post("/api/preview", "***")).status,
    evicted: stalled.filter((socket) => socket.resume().destroyed).length,
  });
  await expect.poll(previewAmongStalled).toEqual({ status: 200, evicted: 1 });

  const stillOpen = () => [...stalled, ...others].filter((socket) => !socket.resume().destroyed).length;
  await expect.poll(stillOpen, { timeout: 45_000 }).toBe(0);
  await expectUnharmed();
});

test("requests sent ahead on one connection free their places when it closes", async () => {
  const { url, health, post, expectUnharmed } = await wallUnderTest();
  const stream = "GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n";
  const preview = `${upload("Content-Length: 3").replace("pattern", "preview")}***`;
  const socket = await openSocket(url, stream.repeat(3) + preview.repeat(MAX_BODIES));
  await expect.poll(health).toMatchObject({ streams: 3 });
  socket.resetAndDestroy();
  await expect.poll(health).toMatchObject({ streams: 0 });
  await expect.poll(async () => (await post("/api/preview", "***")).status).toBe(200);
  await expectUnharmed();
});

test("streams and connections past their limits are turned away, and vanished ones free their places", async () => {
  const { url, health, request, expectUnharmed } = await wallUnderTest();
  const streams = await times(MAX_STREAMS, () =>
    openSocket(url, "GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n"),
  );
  await expect.poll(health).toMatchObject({ streams: MAX_STREAMS });
  expect(await request("GET", "/api/events")).toMatchObject({
    status: 429,
    body: { error: { code: "busy" } },
  });

  const idle = [];
  while (idle.length <= MAX_CONNECTIONS - MAX_STREAMS) idle.push((await openSocket(url)).resume());
  await expect.poll(() => idle.at(-1).destroyed).toBe(true);
  expect(idle[0].destroyed).toBe(false);
  for (const socket of [...streams, ...idle]) if (!socket.destroyed) socket.resetAndDestroy();
  await expect.poll(health).toMatchObject({ streams: 0 });
  await expectUnharmed();
});

test("a page that stops reading is skipped, not buffered for, and is whole again when it reads on", async () => {
  const config =
    '[matrix]\nwidth = 300\nheight = 300\n[world]\nrule = "B34/S34"\nspeed = 30\n[look]\nfade_ms = 0';
  const { url, post, state } = await startDaemon({ config });
  const page = await watch(url);
  page.response.pause();
  await expect
    .poll(async () => (await state()).generation, { timeout: 50_000, interval: 200 })
    .toBeGreaterThan(120);
  const { body: paused } = await post("/api/pause");
  page.response.resume();
  await expect.poll(page.rows, { interval: 200 }).toEqual(paused.rows);
  expect(page.events.filter(({ name }) => name === "frame").length).toBeGreaterThan(1);
});
