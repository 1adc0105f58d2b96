import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ServiceNotifier } from "../../src/system/notify.ts";
import { scratchFolder } from "../support/folders.ts";

const UNDER_SYSTEMD = { NOTIFY_SOCKET: "unused", WATCHDOG_USEC: "30000000" };

/** Notifiers whose PATH holds only a systemd-notify that writes down what it is given. */
function rig(exitStatus = 0) {
  const folder = scratchFolder();
  const sent = join(folder, "sent");
  writeFileSync(sent, "");
  writeFileSync(join(folder, "systemd-notify"), `#!/bin/sh\necho "$1" >> '${sent}'\nexit ${exitStatus}\n`, {
    mode: 0o755,
  });
  const warnings = [];
  return {
    warnings,
    notifier: (env) => new ServiceNotifier({ ...env, PATH: folder }, { warn: (line) => warnings.push(line) }),
    sent: () => readFileSync(sent, "utf8").split("\n").filter(Boolean).sort(),
  };
}

test("feeds the watchdog four times a period, however often the loop ticks", async () => {
  const { notifier, sent } = rig();
  const service = notifier(UNDER_SYSTEMD);
  service.send("READY=1");
  for (let nowMs = 0; nowMs < 30_000; nowMs += 10) service.alive(nowMs);
  service.send("STOPPING=1");
  await expect.poll(sent).toEqual(["READY=1", "STOPPING=1", ...Array(4).fill("WATCHDOG=1")]);
});

test("sends nothing outside systemd, and feeds no watchdog that is off", async () => {
  const { notifier, sent } = rig();
  notifier({ WATCHDOG_USEC: "30000000" }).alive(0);
  notifier({}).send("READY=1");
  const unwatched = notifier({ NOTIFY_SOCKET: "unused" });
  unwatched.alive(0);
  unwatched.send("STOPPING=1");
  await expect.poll(sent).toEqual(["STOPPING=1"]);
});

test("warns once when messages do not get through", async () => {
  const { notifier, sent, warnings } = rig(1);
  const service = notifier(UNDER_SYSTEMD);
  for (const nowMs of [0, 10_000, 20_000]) service.alive(nowMs);
  await expect.poll(sent).toHaveLength(3);
  await expect.poll(() => warnings).toEqual([expect.stringContaining("NotifyAccess=all")]);
});
