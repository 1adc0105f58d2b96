import type { PressPhase } from "../show/command.ts";
import { Debouncer } from "./debouncer.ts";

export const BUTTON_NAMES = ["pause", "step", "randomize"] as const;
export type ButtonName = (typeof BUTTON_NAMES)[number];

const STUCK_MS = 60_000;

/** When a button counts as held, and how often that repeats. */
const HOLDS: Record<ButtonName, { afterMs: number; repeatMs?: number }> = {
  pause: { afterMs: 2000 },
  // Five steps a second keep even a flashing pattern under three flashes a second.
  step: { afterMs: 500, repeatMs: 200 },
  randomize: { afterMs: 2000 },
};

export interface KeypadListener {
  onPress(button: ButtonName, phase: PressPhase): void;
  /** The buttons that have been down for a minute, whenever that list changes. */
  onStuck(names: ButtonName[]): void;
}

/** Turns raw edges into presses and holds. It runs no timer while the buttons are up. */
export class Keypad {
  private readonly debouncers = new Map<number, Debouncer>();
  private readonly holdTimers = new Map<ButtonName, NodeJS.Timeout>();
  private readonly stuckTimers = new Map<ButtonName, NodeJS.Timeout>();
  private readonly stuck = new Set<ButtonName>();

  constructor(
    pins: Record<ButtonName, number>,
    private readonly listener: KeypadListener,
  ) {
    for (const name of BUTTON_NAMES) {
      this.debouncers.set(
        pins[name],
        new Debouncer((isDown) => (isDown ? this.press(name) : this.release(name))),
      );
    }
  }

  edge(pin: number, isDown: boolean, atMs: number): void {
    this.debouncers.get(pin)?.edge(isDown, atMs);
  }

  stop(): void {
    for (const debouncer of this.debouncers.values()) debouncer.cancel();
    for (const name of BUTTON_NAMES) this.clearTimers(name);
  }

  private press(name: ButtonName): void {
    this.holdAfter(name, HOLDS[name].afterMs);
    const stuckTimer = setTimeout(() => this.giveUpOn(name), STUCK_MS);
    this.stuckTimers.set(name, stuckTimer);
    this.listener.onPress(name, "down");
  }

  private holdAfter(name: ButtonName, afterMs: number): void {
    const timer = setTimeout(() => {
      const { repeatMs } = HOLDS[name];
      if (repeatMs !== undefined) this.holdAfter(name, repeatMs);
      this.listener.onPress(name, "held");
    }, afterMs);
    this.holdTimers.set(name, timer);
  }

  private giveUpOn(name: ButtonName): void {
    this.clearTimers(name);
    this.stuck.add(name);
    this.listener.onStuck([...this.stuck]);
  }

  private release(name: ButtonName): void {
    this.clearTimers(name);
    if (this.stuck.delete(name)) this.listener.onStuck([...this.stuck]);
  }

  private clearTimers(name: ButtonName): void {
    clearTimeout(this.holdTimers.get(name));
    clearTimeout(this.stuckTimers.get(name));
  }
}
