import { Agent } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { MAX_BODY_PIECES, PIPELINED_REQUESTS, REQUESTS } from "../../src/server/limits.ts";
import { openSocket, rawRequest, watch } from "./clients.ts";
import { get, statusLine, times, upload, wallUnderTest } from "./stress.ts";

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
    for (let sent = 0; sent < 5 * REQUESTS.limit && !refusal; sent += 100) {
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
  const stalled = await times(64, () => openSocket(url, `${upload("Content-Length: 1000")}***`));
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

test("a body in small pieces is read whole, and one in endless pieces is cut off", async () => {
  const { url, expectUnharmed } = await wallUnderTest();
  const inPieces = (count: number) =>
    `${upload("Transfer-Encoding: chunked").replace("pattern", "preview")}${"1\r\n\n\r\n".repeat(count - 1)}1\r\n*\r\n0\r\n\r\n`;
  expect(await statusLine(await openSocket(url, inPieces(MAX_BODY_PIECES)))).toBe("HTTP/1.1 200 OK");
  const endless = (await openSocket(url, inPieces(MAX_BODY_PIECES + 1))).resume();
  await expect.poll(() => endless.destroyed).toBe(true);
  expect(endless.bytesRead).toBe(0);
  await expectUnharmed();
});

test("pipelined requests are answered in order, also once their client has finished sending", async () => {
  const { url, expectUnharmed } = await wallUnderTest();
  const sizes = Array.from({ length: 30 }, (_, i) => i + 1);
  const preview = (size: number) =>
    upload(`Content-Length: ${size}`).replace("pattern", "preview") + "*".repeat(size);
  const socket = await openSocket(url, sizes.map((size) => preview(size) + get("/api/address")).join(""));
  const answers = Buffer.concat(await socket.end().toArray()).toString();
  expect(answers.match(/"population":\d+|"url"/g)).toEqual(
    sizes.flatMap((size) => [`"population":${size}`, '"url"']),
  );
  await expectUnharmed();
});

test.each([
  ["requests", get("/api/state")],
  ["requests with no Host", "GET / HTTP/1.1\r\n\r\n"],
  ["requests that expect the unknown", get("/", "Expect: x\r\n")],
])("connections that each pile 1,400 %s behind a stream are closed", async (_, request) => {
  const { url, expectUnharmed } = await wallUnderTest();
  const sockets = await times(100, () => openSocket(url));
  // Once the last is answered, the server has accepted them all, and so reads them all in one go.
  await statusLine(await openSocket(url, get("/api/address")));
  for (const socket of sockets) socket.resume().write(get("/api/events") + request.repeat(1400));
  await expect.poll(() => sockets.filter((socket) => !socket.destroyed).length).toBe(0);
  await expectUnharmed();
});

test("pipelined requests wait behind a stream, and free their places when the connection closes", async () => {
  const { url, health, post, expectUnharmed } = await wallUnderTest();
  const preview = `${upload("Content-Length: 3").replace("pattern", "preview")}***`;
  const waiting = preview.repeat(64) + get("/api/events").repeat(PIPELINED_REQUESTS.anAddress - 64);
  for (let round = 0; round < 2; round++) {
    const socket = await openSocket(url, get("/api/events") + waiting);
    await expect.poll(health).toMatchObject({ streams: 1 });
    socket.resetAndDestroy();
    await expect.poll(health).toMatchObject({ streams: 0 });
    expect((await post("/api/preview", "***")).status).toBe(200);
  }
  await expectUnharmed();
});
