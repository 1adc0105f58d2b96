// A person in front of a wall, who knows nothing of its wiring and sees only which cells are lit, and in what colour.
import { layoutOf, type Matrix } from "../../src/render/layout.ts";

export interface Light {
  x: number;
  y: number;
  color: string;
}

/** What a wall that is really wired as `truth` shows when its chain is sent `bytes`. */
export function wallWiredAs(truth: Matrix) {
  const { ledOfCell, panelOrders } = layoutOf(truth);
  const cellOfLed = new Map([...ledOfCell].map((led, cell) => [led, cell]));
  const orderOf = (led) =>
    panelOrders?.orders[Math.floor((led - truth.skip) / panelOrders.ledsEach)] ?? truth.color_order;
  return (bytes: Iterable<[place: number, value: number]>) => {
    const colors = new Map<number, string>();
    for (const [place, value] of bytes) {
      const led = Math.floor(place / truth.color_order.length);
      const [cell, order] = [cellOfLed.get(led), orderOf(led)];
      if (value > 0 && cell !== undefined)
        colors.set(cell, (colors.get(cell) ?? "") + order[place % order.length]);
    }
    return [...colors].map(([cell, color]) => ({
      x: cell % truth.width,
      y: Math.floor(cell / truth.width),
      color,
    }));
  };
}

/** Ways of judging what is seen. `drift` misplaces a light by a share of the wall; `slope` is where diagonals begin. */
export const EYES = {
  literal: { drift: 0, slope: 0 },
  casual: { drift: 0.08, slope: 0.41 },
  sloppy: { drift: -0.08, slope: 0.55 },
};
export type Eye = (typeof EYES)["literal"];

export function colorSeen(lights: Light[]) {
  const colors = new Set(lights.map(({ color }) => color));
  return colors.size === 1 ? lights[0].color : "mixed";
}

/** The square of a 3 x 3 grid that this person would tap, if the lights asked about can be seen. */
export function spotSeen(lights: Light[], isPair: boolean, wall: Matrix, { drift, slope }: Eye) {
  const [red, blue] = ["R", "B"].map((wanted) => lights.find(({ color }) => color === wanted));
  if (!blue) return undefined;
  if (!isPair) {
    const third = (at: number, side: number) =>
      [1 / 3, 2 / 3].filter((line) => (at + 0.5) / side + drift >= line).length;
    return third(blue.y, wall.height) * 3 + third(blue.x, wall.width);
  }
  if (!red) return undefined;
  const [across, down] = [blue.x - red.x, blue.y - red.y];
  const lean = (along: number, other: number) =>
    Math.abs(along) > Math.abs(other) * slope ? Math.sign(along) : 0;
  return (lean(down, across) + 1) * 3 + lean(across, down) + 1;
}
