import { Socket } from "node:dgram";
import { expect, onTestFinished, test, vi } from "vitest";
import { openDdp } from "../../src/displays/ddp.ts";
import { openDisplay } from "../../src/displays/open.ts";
import type { Chain } from "../../src/render/frame.ts";
import { displayContract } from "./contract.ts";
import { startReceiver } from "./ddp-receiver.ts";
import { changing, displayOptions, rgb, wholeFrame } from "./frames.ts";

async function open(ddp: object[], chain: Chain) {
  const display = await openDisplay(displayOptions({ driver: "ddp", ddp }), chain);
  onTestFinished(() => display.close());
  return display;
}

displayContract(async (_, chain) => {
  const { address, shown } = await startReceiver(chain);
  return { open: () => open([address], chain), shown };
});

test("only changed runs are sent, pushed by the last, and counted with their UDP and IP headers", async () => {
  const chain = rgb(1000);
  const { address, packets, pushed } = await startReceiver(chain);
  const display = await open([address], chain);
  const whole = wholeFrame(chain);
  expect(await display.write(whole)).toBe(3000 + 3 * 38);
  expect(await display.write(changing(whole.bytes, chain, [5, 8, 900]))).toBe(15 + 2 * 38);

  await expect.poll(() => pushed.length).toBe(2);
  expect(packets.map(({ push }) => push)).toEqual([false, false, true, false, true]);
  expect(packets.slice(3)).toMatchObject([
    { offset: 15, length: 12 },
    { offset: 2700, length: 3 },
  ]);
});

test("frames are numbered from 1 to 15, and round again", async () => {
  const { address, packets } = await startReceiver(rgb(1));
  const display = await open([address], rgb(1));
  for (let i = 0; i < 17; i++) await display.write(wholeFrame(rgb(1)));
  await expect
    .poll(() => packets.map(({ sequence }) => sequence).join(" "))
    .toBe("1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 1 2");
});

test("each controller gets its own stretch from offset 0 with its own push, and nothing if unchanged", async () => {
  const chain = rgb(30);
  const [left, right] = [await startReceiver(rgb(10)), await startReceiver(rgb(20))];
  const display = await open(
    [
      { ...left.address, led_count: 10 },
      { ...right.address, first_led: 10 },
    ],
    chain,
  );
  const first = wholeFrame(chain);
  const second = changing(first.bytes, chain, [29]);
  const third = changing(second.bytes, chain, [9, 10]);
  for (const frame of [first, second, third]) await display.write(frame);

  await expect.poll(() => left.pushed).toEqual([first, third].map(({ bytes }) => [...bytes.slice(0, 30)]));
  await expect
    .poll(() => right.pushed)
    .toEqual([first, second, third].map(({ bytes }) => [...bytes.slice(30)]));
});

test("light that moves between controllers leaves one before it reaches another", async () => {
  const receivers = await Promise.all([0, 1, 2].map(() => startReceiver(rgb(1))));
  const tables = receivers.map(({ address }, led) => ({ ...address, first_led: led, led_count: 1 }));
  const display = await open(tables, rgb(3));
  const show = (reds: number[]) =>
    display.write({
      bytes: Uint8Array.from(reds.flatMap((red) => [red, 0, 0])),
      changed: Int32Array.of(0, 1, 2),
    });
  const shown = [0, 0, 240];
  await show(shown);

  // Receivers on separate ports cannot tell which heard first, so this watches the packets leave.
  const sends = vi.spyOn(Socket.prototype, "send");
  onTestFinished(() => sends.mockRestore());
  await show([240, 0, 0]);
  await show([0, 120, 120]);
  await show([100, 140, 0]);
  await show([0, 0, 240]);
  const totals = sends.mock.calls.map(([packet], i) => {
    const { port } = sends.mock.contexts[i].remoteAddress();
    shown[tables.findIndex((table) => table.port === port)] = packet[10];
    return shown[0] + shown[1] + shown[2];
  });
  expect([totals.length, Math.max(...totals)]).toEqual([12, 240]);
});

test("a closed port rejects the very first write, and the other controller still gets its share", async () => {
  const [dead, live] = [await startReceiver(rgb(1)), await startReceiver(rgb(1))];
  await dead.stop();
  const display = await open(
    [
      { ...dead.address, led_count: 1 },
      { ...live.address, first_led: 1 },
    ],
    rgb(2),
  );
  const frame = wholeFrame(rgb(2));
  await expect(display.write(frame)).rejects.toThrow(
    `127.0.0.1 is not listening for DDP on port ${dead.address.port}`,
  );
  await expect.poll(live.shown).toEqual([...frame.bytes.slice(3)]);
});

test("a controller that stops listening fails a later write", async () => {
  const { address, stop } = await startReceiver(rgb(1));
  const display = await open([address], rgb(1));
  const write = () => display.write(wholeFrame(rgb(1)));
  await write();
  await stop();
  await expect.poll(() => write().catch(String)).toMatch("not listening");
});

test("a name is looked up once, and one that is not found is a rejected write", async () => {
  const { address, pushed } = await startReceiver(rgb(1));
  const asked: string[] = [];
  async function lookUp(host: string) {
    asked.push(host);
    if (host === "wall.test") return { address: address.host };
    throw Object.assign(new Error("getaddrinfo ENOTFOUND"), { code: "ENOTFOUND" });
  }
  const [found, lost] = ["wall.test", "lost.test"].map((host) =>
    openDdp([{ host, port: address.port, first_led: 0 }], rgb(1), lookUp),
  );
  const frame = wholeFrame(rgb(1));
  await found.write(frame);
  await found.write(frame);
  await expect(lost.write(frame)).rejects.toThrow(/lost\.test was not found.*IP address/);
  await Promise.all([found.close(), lost.close()]);

  expect(asked).toEqual(["wall.test", "lost.test"]);
  await expect.poll(() => pushed.length).toBe(2);
});

test("a controller has one writer, and a refused open keeps none of its locks", async () => {
  const [taken, free] = [await startReceiver(rgb(1)), await startReceiver(rgb(1))];
  await open([taken.address], rgb(1));
  await expect(open([free.address, taken.address], rgb(1))).rejects.toThrow(
    `The controller at 127.0.0.1:${taken.address.port} is in use by lifewall (process ${process.pid})`,
  );
  await expect(open([free.address], rgb(1))).resolves.toBeDefined();
});
