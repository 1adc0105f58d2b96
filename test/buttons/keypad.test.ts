import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Keypad } from "../../src/buttons/keypad.ts";

const PINS = { pause: 5, step: 6, randomize: 4 };

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function makeKeypad() {
  const presses = [];
  const stuck = [];
  const keypad = new Keypad(PINS, {
    onPress: (button, phase) => presses.push(phase === "held" ? `${button} held` : button),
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
  return { keypad, presses, stuck, edges, until };
}

test.each(["pause", "step", "randomize"])("%s is pressed on going down, within 8 ms", (name) => {
  const { presses, edges, until } = makeKeypad();
  edges(name, 0);
  until(8);
  expect(presses).toEqual([name]);
});

test.each([
  ["bounces on the way down and up are one press", [0, 2, 4, 200, 202, 204], 1],
  ["two taps 150 ms apart are two", [0, 60, 150, 210], 2],
  ["a 2 ms spike is none", [0, 2], 0],
  ["a train of spikes is none", [0, 2, 3, 5, 6, 8, 9, 11, 12, 14], 0],
  ["a 15 ms tap is one", [0, 15], 1],
  ["a contact that opens for 10 ms while held is one", [0, 100, 110, 300], 1],
])("%s", (_, times, count) => {
  const { presses, edges, until } = makeKeypad();
  edges("randomize", ...times);
  until(1000);
  expect(presses).toHaveLength(count);
});

test("edges that arrive together are judged by their own times", () => {
  const { keypad, presses, until } = makeKeypad();
  const tapSpikeTap = [0, 80, 200, 202, 400, 480];
  for (const [i, ms] of tapSpikeTap.entries()) keypad.edge(PINS.randomize, i % 2 === 0, ms);
  until(1000);
  expect(presses).toEqual(["randomize", "randomize"]);
});

test("a spike whose end is read just after the timer is still no press", () => {
  const { keypad, presses, until } = makeKeypad();
  keypad.edge(PINS.pause, true, 0);
  setTimeout(() => keypad.edge(PINS.pause, false, 2), 6);
  until(1000);
  expect(presses).toEqual([]);
});

test("a level reported twice is one press, and a release alone is none", () => {
  const { keypad, presses, until } = makeKeypad();
  keypad.edge(PINS.step, false, 0);
  keypad.edge(PINS.randomize, true, 0);
  until(50);
  keypad.edge(PINS.randomize, true, 50);
  until(1000);
  expect(presses).toEqual(["randomize"]);
});

test("one button's bounces do not delay another", () => {
  const { presses, edges, until } = makeKeypad();
  edges("pause", 0);
  edges("step", 1, 3, 5, 7);
  until(8);
  expect(presses).toEqual(["pause"]);
});

test("pause is held once, after two seconds", () => {
  const { presses, edges, until } = makeKeypad();
  edges("pause", 0);
  until(1990);
  expect(presses).toEqual(["pause"]);
  until(30_000);
  expect(presses).toEqual(["pause", "pause held"]);
});

test("pause let go before two seconds is only pressed", () => {
  const { presses, edges, until } = makeKeypad();
  edges("pause", 0, 1900);
  until(10_000);
  expect(presses).toEqual(["pause"]);
});

test("holding step repeats five times a second, after half a second, until it is let go", () => {
  const { presses, edges, until } = makeKeypad();
  edges("step", 0);
  until(490);
  expect(presses).toHaveLength(1);
  edges("step", 1400);
  until(10_000);
  expect(presses).toEqual(["step", ...Array(5).fill("step held")]);
});

test("a stuck button stops after a minute, is reported, and works again once free", () => {
  const { presses, stuck, edges, until } = makeKeypad();
  edges("step", 0);
  until(61_000);
  const sent = presses.length;
  expect(stuck).toEqual([["step"]]);
  expect(vi.getTimerCount()).toBe(0);

  edges("step", 600_000, 601_000, 601_100);
  expect(stuck).toEqual([["step"], []]);
  expect(presses).toHaveLength(sent + 1);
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
