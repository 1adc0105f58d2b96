// What a config means for its chain of LEDs: its shape, its bytes' order and its power.
import { isDeepStrictEqual } from "node:util";
import { Refusal } from "../base/errors.ts";
import { driverOf } from "../displays/drivers.ts";
import { whyBufferTooSmall } from "../displays/spidev.ts";
import type { Chain } from "../render/frame.ts";
import { ledCountOf, type Matrix } from "../render/layout.ts";
import type { PowerBudget } from "../render/limiter.ts";
import type { Config } from "./schema.ts";

const DEFAULT_MAX_MILLIAMPS = 2000;

export interface RelayOptions {
  readonly pin: number;
  readonly isActiveLow: boolean;
  readonly settleMs: number;
}

export function chainOf({ matrix }: Config): Chain {
  return { ledCount: ledCountOf(matrix), channels: matrix.color_order.length };
}

/** Throws a Refusal if `config` changes the chain to one that this computer cannot drive as it is now. */
export function requireDriverFits(config: Config, before: Config): void {
  const chain = chainOf(config);
  if (isDeepStrictEqual(chain, chainOf(before))) return;
  const driver = driverOf(config.display);
  const { spi } = driver.needs;
  const reason = driver.whyCannotCarry(chain) ?? (spi && whyBufferTooSmall(spi.frameBytes(chain)));
  if (reason) throw new Refusal("bad-config", reason);
}

/** `[matrix]` with the colour orders that go on the wire, which are plain where the far end applies its own. */
export function wireMatrixOf({ matrix, display }: Config): Matrix {
  if (!driverOf(display).sendsPlainRgb) return matrix;
  const panels = matrix.panels && { ...matrix.panels, color_orders: undefined };
  return { ...matrix, panels, color_order: matrix.color_order.endsWith("W") ? "RGBW" : "RGB" };
}

/** A simulated wall has no supply to switch, so `--display sim` leaves the pin alone. */
export function relayOf({ power, display }: Config): RelayOptions | undefined {
  if (power.relay_pin === undefined || !driverOf(display).isHardware) return undefined;
  return { pin: power.relay_pin, isActiveLow: power.relay_active_low, settleMs: power.relay_settle_ms };
}

/** Hardware always has a budget; a simulated wall has one only if the file gives it. */
export function powerBudgetOf({ power, display }: Config): PowerBudget | undefined {
  const maxMilliamps =
    power.max_milliamps ?? (driverOf(display).isHardware ? DEFAULT_MAX_MILLIAMPS : undefined);
  if (maxMilliamps === undefined) return undefined;
  return { maxMilliamps, channelMilliamps: power.channel_milliamps, idleMilliamps: power.idle_milliamps };
}
