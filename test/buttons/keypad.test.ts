import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Keypad } from "../../src/buttons/keypad.ts";

const PINS = { pause: 5, step: 6, randomize: 4 };

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function makeKeypad() {
  const commands = [];
  const stuck = [];
  const keypad = new Keypad(PINS, {
    onCommand: (command) => commands.push(command),
    onStuck: (names) => stuck.push(names),
  });
  const startMs = performance.now();
  const until = (ms) => vi.advanceTimersByTime(startMs + ms - performance.now());
  const levels = new Map();
  /** The button changes level at each of these times, beginning up. */
  const edges = (name, ...times) => {
    for (const ms of times) {
      until(ms);
      levels.set(name, !levels.get(name));
      keypad.edge(PINS[name], levels.get(name), ms);
    }
  };
  return { keypad, commands, stuck, edges, until };
}

test.each([
  ["pause", "toggle-pause"],
  ["step", "step"],
  ["randomize", "randomize"],
])("%s sends %s on going down, within 8 ms", (name, command) => {
  const { commands, edges, until } = makeKeypad();
  edges(name, 0);
  until(8);
  expect(commands).toEqual([command]);
});

test.each([
  ["bounces on the way down and up are one press", [0, 2, 4, 200, 202, 204], 1],
  ["two taps 150 ms apart are two", [0, 60, 150, 210], 2],
  ["a 2 ms spike is none", [0, 2], 0],
  ["a train of spikes is none", [0, 2, 3, 5, 6, 8, 9, 11, 12, 14], 0],
  ["a 15 ms tap is one", [0, 15], 1],
  ["a contact that opens for 10 ms while held is one", [0, 100, 110, 300], 1],
])("%s", (_, times, presses) => {
  const { commands, edges, until } = makeKeypad();
  edges("randomize", ...times);
  until(1000);
  expect(commands).toHaveLength(presses);
});

test("edges that arrive together are judged by their own times", () => {
  const { keypad, commands, until } = makeKeypad();
  const tapSpikeTap = [0, 80, 200, 202, 400, 480];
  for (const [i, ms] of tapSpikeTap.entries()) keypad.edge(PINS.randomize, i % 2 === 0, ms);
  until(1000);
  expect(commands).toEqual(["randomize", "randomize"]);
});

test("a spike whose end is read just after the timer is still no press", () => {
  const { keypad, commands, until } = makeKeypad();
  keypad.edge(PINS.pause, true, 0);
  setTimeout(() => keypad.edge(PINS.pause, false, 2), 6);
  until(1000);
  expect(commands).toEqual([]);
});

test("a level reported twice is one press, and a release alone is none", () => {
  const { keypad, commands, until } = makeKeypad();
  keypad.edge(PINS.step, false, 0);
  keypad.edge(PINS.randomize, true, 0);
  until(50);
  keypad.edge(PINS.randomize, true, 50);
  until(1000);
  expect(commands).toEqual(["randomize"]);
});

test("one button's bounces do not delay another", () => {
  const { commands, edges, until } = makeKeypad();
  edges("pause", 0);
  edges("step", 1, 3, 5, 7);
  until(8);
  expect(commands).toEqual(["toggle-pause"]);
});

test("holding pause shows the address once, after two seconds", () => {
  const { commands, edges, until } = makeKeypad();
  edges("pause", 0);
  until(1990);
  expect(commands).toEqual(["toggle-pause"]);
  until(30_000);
  expect(commands).toEqual(["toggle-pause", "show-address"]);
});

test("pause let go before two seconds only toggles", () => {
  const { commands, edges, until } = makeKeypad();
  edges("pause", 0, 1900);
  until(10_000);
  expect(commands).toEqual(["toggle-pause"]);
});

test("holding step repeats five times a second, after half a second, until it is let go", () => {
  const { commands, edges, until } = makeKeypad();
  edges("step", 0);
  until(490);
  expect(commands).toHaveLength(1);
  edges("step", 1400);
  until(10_000);
  expect(commands).toEqual(Array(6).fill("step"));
});

test("a stuck button stops after a minute, is reported, and works again once free", () => {
  const { commands, stuck, edges, until } = makeKeypad();
  edges("step", 0);
  until(61_000);
  const sent = commands.length;
  expect(stuck).toEqual([["step"]]);
  expect(vi.getTimerCount()).toBe(0);

  edges("step", 600_000, 601_000, 601_100);
  expect(stuck).toEqual([["step"], []]);
  expect(commands).toHaveLength(sent + 1);
});

test("no timer runs while the buttons are up, or after stop", () => {
  const { keypad, edges, until } = makeKeypad();
  expect(vi.getTimerCount()).toBe(0);
  edges("pause", 0, 100);
  until(200);
  expect(vi.getTimerCount()).toBe(0);

  edges("step", 300);
  edges("pause", 400);
  keypad.stop();
  expect(vi.getTimerCount()).toBe(0);
});
