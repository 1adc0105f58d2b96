import type { Size } from "../../src/life/grid.ts";
import { isUpsideDown, type Matrix, type Route } from "../../src/render/layout.ts";
import type { Point } from "../ui/geometry.ts";

/** The lengths of a chain's repeating parts, in LEDs. */
export interface Strides {
  /** From the start of one line of a panel to the start of the next. */
  readonly line: number;
  readonly panel: number;
  /** A whole row or column of panels. */
  readonly bank: number;
}

export function stridesOf(matrix: Matrix): Strides {
  const { width, height } = matrix.panels ?? matrix;
  const [length, lines] = matrix.direction === "rows" ? [width, height] : [height, width];
  const line = length + matrix.gap;
  const panel = line * lines - matrix.gap;
  const panels = matrix.panels?.direction === "rows" ? matrix.width / width : matrix.height / height;
  return { line, panel, bank: panel * panels };
}

/** The reverse of `ledAt`, for a picture that is neither turned nor mirrored. An unused LED has no cell. */
export function cellOf(matrix: Matrix, led: number): Point | undefined {
  const { panels, gap } = matrix;
  const place = led - matrix.skip;
  if (place < 0) return undefined;
  if (!panels) return alongRoute(place, matrix, matrix, gap);
  const { panel } = stridesOf(matrix);
  const tiles = { width: matrix.width / panels.width, height: matrix.height / panels.height };
  const tile = alongRoute(Math.floor(place / panel), tiles, panels, 0);
  const cell = alongRoute(place % panel, panels, matrix, gap);
  if (!tile || !cell) return undefined;
  const isTurned = isUpsideDown(panels, tile.x, tile.y, tiles);
  return {
    x: tile.x * panels.width + (isTurned ? panels.width - 1 - cell.x : cell.x),
    y: tile.y * panels.height + (isTurned ? panels.height - 1 - cell.y : cell.y),
  };
}

function alongRoute(place: number, { width, height }: Size, route: Route, gap: number): Point | undefined {
  const isRows = route.direction === "rows";
  const length = isRows ? width : height;
  const line = Math.floor(place / (length + gap));
  const step = place % (length + gap);
  if (step >= length || line >= (isRows ? height : width)) return undefined;
  const along = route.serpentine && line % 2 === 1 ? length - 1 - step : step;
  const across = isRows ? along : line;
  const down = isRows ? line : along;
  return {
    x: route.start.endsWith("left") ? across : width - 1 - across,
    y: route.start.startsWith("top") ? down : height - 1 - down,
  };
}
