import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { Jobs, MAX_PENDING_JOBS } from "../../src/jobs/jobs.ts";
import { Searches } from "../../src/jobs/searches.ts";
import { Slices } from "../../src/jobs/slices.ts";
import { findGlider } from "../../src/life/glider-search.ts";
import { seededRandom } from "../../src/life/random.ts";
import { scoutedSoup } from "../../src/life/scout.ts";
import { resultOf } from "../../src/life/search.ts";
import { scratchFile } from "../support/folders.ts";
import { gridWith, physics } from "../support/grids.ts";
import { recordingLog } from "../support/log.ts";

const RECIPE = { width: 6, height: 6, density: 0.35, ...physics() };
const soupSearch = (seed, cpuShare) => ({ kind: "soups", recipe: RECIPE, count: 1, seed, cpuShare });
const UNRULY_WORKER = `import { parentPort } from "node:worker_threads";
  parentPort.on("message", ({ input, request, id }) => {
    if (request) return void setTimeout(() => parentPort.postMessage({ kind: "report", id, report: "found" }));
    while (input === "hang");
    if (input === "crash") throw new Error("it broke");
    parentPort.postMessage({ kind: "done", result: input });
  });`;

function jobsOn(workerFile: string) {
  const jobs = new Jobs(pathToFileURL(workerFile), recordingLog());
  onTestFinished(() => jobs.close());
  return jobs;
}

function fakeClock(options?) {
  vi.useFakeTimers(options);
  onTestFinished(() => void vi.useRealTimers());
}

test("a job that hangs or crashes fails alone, and the queue goes on in a new worker", async () => {
  fakeClock({ toFake: ["setTimeout", "clearTimeout"] });
  const jobs = jobsOn(scratchFile("worker.mjs", UNRULY_WORKER));
  const results = Promise.allSettled(["hang", "crash", "fine"].map((input) => jobs.run("place", input)));
  vi.advanceTimersByTime(10_000);
  expect(await results).toMatchObject([
    { reason: { code: "too-slow" } },
    { reason: { message: expect.stringContaining("it broke") } },
    { value: "fine" },
  ]);
});

test("scouting goes on in a new worker, though no job asks for one", async () => {
  fakeClock({ toFake: ["setTimeout", "clearTimeout"] });
  const jobs = jobsOn(scratchFile("worker.mjs", UNRULY_WORKER));
  const hung = jobs.run("place", "hang").catch(({ code }) => code);
  const scouted = new Promise((resolve) => jobs.search({ seed: 1 }, resolve));
  vi.advanceTimersByTime(70_000);
  expect([await hung, await scouted]).toEqual(["too-slow", "found"]);
});

test("work past the queue's limit is refused at once", async () => {
  const jobs = jobsOn(scratchFile("worker.mjs", UNRULY_WORKER));
  const queued = Array.from({ length: MAX_PENDING_JOBS }, (_, i) => jobs.run("place", i));
  await expect(jobs.run("place", "one more")).rejects.toMatchObject({ code: "busy" });
  expect(await Promise.all(queued)).toEqual([...queued.keys()]);
});

test("the worker scouts the soup that the same seed gives anywhere, and reads uploads meanwhile", async () => {
  const jobs = jobsOn("dist/worker.js");
  const scouted = new Promise((resolve) => {
    let best = { grid: undefined };
    jobs.search(soupSearch(5, 1), ({ soups, isLast }) => {
      best = soups[0] ?? best;
      if (isLast) resolve(best.grid);
    });
  });
  const upload = (text: string) => jobs.run("place", { bytes: Buffer.from(text), wall: RECIPE, placing: {} });
  expect((await upload("***")).box.width).toBe(3);
  await expect(upload("*".repeat(9))).rejects.toMatchObject({
    code: "too-large",
    details: { fits: ["crop"] },
  });
  expect(await scouted).toEqual(scoutedSoup(RECIPE, seededRandom(5)));
});

test("the worker finds the glider that the same seed gives anywhere, and a cancelled search says nothing", async () => {
  const jobs = jobsOn("dist/worker.js");
  const grid = gridWith("**/**", 12, 12, 5, 5);
  const request = { grid, ...physics(), generation: 7, leadGenerations: 2, avoid: [] };
  const order = { kind: "glider", world: request, seed: 3, cpuShare: 1 };
  const onCancelled = vi.fn();
  jobs.search(order, onCancelled)();
  const { glider } = await new Promise((resolve) => jobs.search(order, resolve));
  expect(glider).toEqual({ ...resultOf(findGlider(request, seededRandom(3))), generation: 9 });
  expect(onCancelled).not.toHaveBeenCalled();
});

test("searches rest nine times as long as they work, at a tenth of a core, however many are ordered", () => {
  fakeClock({ toFake: ["setTimeout", "clearTimeout", "Date"] });
  // A clock on which each look at the time finds that a millisecond of work has been done.
  let workedMs = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => workedMs++);
  onTestFinished(() => clock.mockRestore());
  const searches = new Searches();
  const slices = new Slices(searches);
  const cancels = Array.from({ length: 300 }, (_, seed) => {
    const cancel = searches.search(soupSearch(seed, 0.1), () => {});
    slices.resume();
    vi.advanceTimersByTime(30);
    return cancel;
  });
  expect(workedMs / (9000 + workedMs)).toBeGreaterThan(0.09);
  expect(workedMs / (9000 + workedMs)).toBeLessThan(0.11);
  for (const cancel of cancels) cancel();
  vi.advanceTimersByTime(200);
  expect(vi.getTimerCount()).toBe(0);
});
