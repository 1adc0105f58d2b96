import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const SLACK_BYTES = 6 * 1024 * 1024;

/**
 * Typed arrays live outside the heap that the systemd unit limits, and V8 lets tens of megabytes of dead ones pile up.
 * Call the result after work that makes large ones: it collects once they have grown by a few megabytes.
 */
export function bufferCollector(): () => void {
  let leastBytes = Infinity;
  let collect: (() => void) | undefined;
  return (): void => {
    const bytes = getHeapStatistics().external_memory;
    leastBytes = Math.min(leastBytes, bytes);
    if (bytes < leastBytes + SLACK_BYTES) return;
    collect ??= garbageCollector();
    collect();
    leastBytes = getHeapStatistics().external_memory;
  };
}

/**
 * V8 may guess from one busy moment that a kind of object lives long, and make all later ones in the old generation.
 * When it guesses that of the scout's soups, over ten megabytes of dead ones wait for a full collection.
 */
export function keepNewObjectsYoung(): void {
  setFlagsFromString("--no-allocation-site-pretenuring");
}

/** Only a context made after the flag is set has `gc`. Setting it at start-up would disable Node's code cache. */
function garbageCollector(): () => void {
  setFlagsFromString("--expose-gc");
  return runInNewContext("gc");
}
