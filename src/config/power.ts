import type { PowerBudget } from "../render/limiter.ts";
import { type Config, isHardware } from "./schema.ts";

const DEFAULT_MAX_MILLIAMPS = 2000;

/** Hardware always has a budget; a simulated wall has one only if the file gives it. */
export function powerBudgetOf({ power, display }: Config): PowerBudget | undefined {
  const maxMilliamps =
    power.max_milliamps ?? (isHardware(display.driver) ? DEFAULT_MAX_MILLIAMPS : undefined);
  if (maxMilliamps === undefined) return undefined;
  return { maxMilliamps, channelMilliamps: power.channel_milliamps, idleMilliamps: power.idle_milliamps };
}
