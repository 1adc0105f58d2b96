import type { Grid } from "../life/grid.ts";
import { seededRandom } from "../life/random.ts";
import { scout } from "../life/scout.ts";
import type { ScoutOrder } from "./messages.ts";

/** The longest that an upload waits behind the scouting. */
const SLICE_MS = 10;

/** Scouts in short slices, resting between them to keep within its share of a core. Returns how to stop it. */
export function scoutInSlices(
  { recipe, seed, cpuShare }: ScoutOrder,
  onSoup: (soup: Grid) => void,
): () => void {
  const search = scout(recipe, seededRandom(seed));
  let timer = setTimeout(slice, 0);
  return (): void => clearTimeout(timer);

  function slice(): void {
    const startedAtMs = performance.now();
    let progress = search.next();
    while (!progress.done && performance.now() < startedAtMs + SLICE_MS) progress = search.next();
    if (progress.done) onSoup(progress.value);
    else timer = setTimeout(slice, Math.ceil((performance.now() - startedAtMs) * (1 / cpuShare - 1)));
  }
}
