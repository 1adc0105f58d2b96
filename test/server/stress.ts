// The built daemon under abuse from loopback. Each load is bounded in count; speed and memory are for the benchmarks.
import { once } from "node:events";
import { expect } from "vitest";
import { startDaemon } from "../support/daemon.ts";

export const get = (path: string, headers = "") =>
  `GET ${path} HTTP/1.1\r\nHost: localhost\r\n${headers}\r\n`;
export const HEAP_OF_THE_UNIT = ["--max-semi-space-size=1", "--max-old-space-size=64"];
export const times = <T>(count: number, make: (i: number) => Promise<T>) =>
  Promise.all(Array.from({ length: count }, (_, i) => make(i)));
export const upload = (headers: string) =>
  `POST /api/pattern HTTP/1.1\r\nHost: localhost\r\n${headers}\r\n\r\n`;
export const statusLine = async (socket) => String((await once(socket, "data"))[0]).split("\r\n")[0];

/** A wall playing a kept glider. Afterwards it must be playing it still, take commands, and stop cleanly. */
export async function wallUnderTest() {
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
    expect(daemon.output().trim().split("\n").slice(1)).toEqual([]);
    expect(
      (await (await startDaemon({ stateDir: daemon.stateDir, args: ["--size", "32x32"] })).state()).rows,
    ).toEqual(body.rows);
  };
  return { ...daemon, expectUnharmed };
}
