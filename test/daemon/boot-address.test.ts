import { expect, test } from "vitest";
import { reachableHost } from "../../src/base/address.ts";
import { showAddressAtBoot } from "../../src/daemon/boot-address.ts";
import { gridWith } from "../support/grids.ts";
import { fakeWall, pass } from "../wall/fake-wall.ts";

const emptyWall = (settings = {}) =>
  fakeWall(gridWith(".", 16, 8), settings, { opening: { pausedBy: "owner" } });

test("the address scrolls once, when the network comes up", async () => {
  const { wall, seen } = await emptyWall();
  let hasNetwork = false;
  showAddressAtBoot(wall, () => hasNetwork);
  await pass(30_000);
  expect(seen()).not.toContain("*");
  hasNetwork = true;
  await pass(4000);
  expect(seen()).toContain("*");
  await pass(10_000);
  expect(seen()).not.toContain("*");
});

test.each(["in use", "dark"])("it does not scroll over a wall that is %s", async (state) => {
  const night = {
    "night.mode": "off",
    "night.time_zone": "UTC",
    "night.start": "11:00",
    "night.end": "13:00",
  };
  const { wall, writes } = await emptyWall(state === "dark" ? night : {});
  showAddressAtBoot(wall, () => performance.now() > 1000);
  if (state === "in use") wall.press("step", "down");
  await pass(10_000);
  expect(writes).toHaveLength(1);
});

test("the address is one that a phone can reach", () => {
  const v4 = (address: string, internal = false) => [{ family: "IPv4", address, internal }];
  const unreachable = { lo: v4("127.0.0.1", true), docker0: v4("198.51.100.1"), eth0: v4("169.254.3.3") };
  expect(reachableHost("0.0.0.0", unreachable)).toBeUndefined();
  expect(reachableHost("0.0.0.0", { ...unreachable, wlan0: v4("192.0.2.7") })).toBe("192.0.2.7");
  expect(reachableHost("127.0.0.1", unreachable)).toBe("127.0.0.1");
});
