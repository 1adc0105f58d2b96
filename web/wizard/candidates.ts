import type { Size } from "../../src/life/grid.ts";
import { CORNERS, DIRECTIONS, type Matrix, type Panels, type Route } from "../../src/render/layout.ts";

const [SHORTEST_PANEL_SIDE, LONGEST_PANEL_SIDE] = [4, 64];
const USUAL_PANEL_SIDES = [8, 16, 32];
/** So 8 x 32 is as likely as a square, and is not mistaken for four panels of 8 x 8. */
const USUAL_PANEL_LEDS = 256;

const ROUTES: Route[] = CORNERS.flatMap((start) =>
  DIRECTIONS.flatMap((direction) => [true, false].map((serpentine) => ({ start, direction, serpentine }))),
);

/** Every way in which the wall could be wired. Of those that light the same LEDs, the plainest comes first. */
export function candidatesFor(
  { width, height, gap, color_order }: Pick<Matrix, "width" | "height" | "gap" | "color_order">,
  mayHavePanels: boolean,
  skips: readonly number[],
): Matrix[] {
  const wall = { width, height };
  const tilings = mayHavePanels ? panelSizes(wall).flatMap((size) => chainsOf(size, wall)) : [];
  return [undefined, ...tilings].flatMap((panels) =>
    skips.flatMap((skip) =>
      ROUTES.map(
        (route): Matrix => ({ ...wall, ...route, skip, gap, color_order, rotate: 0, mirror: false, panels }),
      ),
    ),
  );
}

function panelSizes(wall: Size): Size[] {
  const oddness = ({ width, height }: Size): number =>
    [width, height].filter((side) => !USUAL_PANEL_SIDES.includes(side)).length +
    (width === height || width * height === USUAL_PANEL_LEDS ? 0 : 0.5);
  return panelSides(wall.width)
    .flatMap((width) => panelSides(wall.height).map((height) => ({ width, height })))
    .filter(({ width, height }) => width < wall.width || height < wall.height)
    .sort((a, b) => oddness(a) - oddness(b));
}

function panelSides(wallSide: number): number[] {
  const sides = [wallSide];
  for (let side = Math.min(LONGEST_PANEL_SIDE, wallSide - 1); side >= SHORTEST_PANEL_SIDE; side--) {
    if (wallSide % side === 0) sides.push(side);
  }
  return sides;
}

/** A lone row or column of panels can be chained in only two ways, whatever the route is called. */
function chainsOf(size: Size, wall: Size): Panels[] {
  const [isOneRow, isOneColumn] = [size.height === wall.height, size.width === wall.width];
  const routes = ROUTES.filter(({ start, direction, serpentine }) => {
    if (isOneRow) return direction === "rows" && serpentine && start.startsWith("top");
    return !isOneColumn || (direction === "rows" && serpentine && start.endsWith("left"));
  });
  return (isOneColumn ? [false] : [false, true]).flatMap((flip_alternate_columns) =>
    (isOneRow ? [false] : [false, true]).flatMap((flip_alternate_rows) =>
      routes.map((route) => ({ ...size, ...route, flip_alternate_rows, flip_alternate_columns })),
    ),
  );
}
