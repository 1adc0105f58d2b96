// Finds that move. Only those in view have a picture, so hundreds cost no more than a screenful.
import { centred, cutOut, fromRows, type Grid } from "../../src/life/grid.ts";
import { cornerOf, gridOf, livePointsOf } from "../../src/life/points.ts";
import { LIFE } from "../../src/life/rule.ts";
import { World } from "../../src/life/world.ts";
import type { Find } from "../../src/server/api.ts";
import { Leds } from "../live/leds.ts";
import { h } from "../ui/dom.ts";
import { KINDS, nameOf } from "./facts.ts";

const STEP_MS = 280;
/** More than any object swells or moves in a period. */
const MOST_MARGIN = 24;
const FEWEST_ROWS = 7;
/** The shape of a picture, which the style sheet has too. */
const COLUMNS_A_ROW = 1.5;

/** The pictures of one screen. */
export class Specimens {
  private readonly finds = new Map<Element, Find>();
  private readonly inView = new Map<Element, { leds: Leds; world: World }>();
  private readonly observer = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) this.setInView(target, isIntersecting);
    },
    { rootMargin: "50%" },
  );
  private readonly timer = setInterval(() => this.step(), STEP_MS);

  add(find: Find): HTMLElement {
    const element = h("div", { class: "specimen", "aria-hidden": "true" });
    this.finds.set(element, find);
    this.observer.observe(element);
    return element;
  }

  close(): void {
    clearInterval(this.timer);
    this.observer.disconnect();
  }

  private setInView(element: Element, isInView: boolean): void {
    element.replaceChildren();
    this.inView.delete(element);
    if (!isInView) return;
    const find = this.finds.get(element) as Find;
    const [leds, grid] = [new Leds(nameOf(find)), withRoom(find)];
    leds.ink = KINDS[find.kind].ink;
    leds.showCells(grid);
    element.append(leds.element);
    if (find.period > 1)
      this.inView.set(element, { leds, world: new World(grid, { edges: "wrap", rule: LIFE }) });
  }

  private step(): void {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const { leds, world } of this.inView.values()) {
      world.step();
      leds.showCells(world.toGrid());
    }
  }
}

/** The object on a torus so large that none of its phases meets itself across a seam. */
export function withRoom({ rows, period }: Pick<Find, "rows" | "period">): Grid {
  const start = gridOf(livePointsOf(fromRows(rows)), Math.min(period, MOST_MARGIN));
  const world = new World(start, { edges: "dead", rule: LIFE });
  const reach = Array.from({ length: period }, () => {
    world.step();
    return livePointsOf(world.toGrid());
  }).flat();
  const [corner, extent] = [cornerOf(reach), gridOf(reach)];
  const fewestRows = Math.max(FEWEST_ROWS, extent.height + 2, (extent.width + 2) / COLUMNS_A_ROW);
  const height = withEqualMargins(extent.height, fewestRows);
  const size = { width: withEqualMargins(extent.width, height * COLUMNS_A_ROW), height };
  const { x, y } = centred(extent, size);
  return cutOut(start, { ...size, x: corner.x - x, y: corner.y - y });
}

function withEqualMargins(cells: number, atLeast: number): number {
  return cells + 2 * Math.ceil((atLeast - cells) / 2);
}
