import type { Size } from "../life/grid.ts";

export const CORNERS = ["top-left", "top-right", "bottom-left", "bottom-right"] as const;
export const DIRECTIONS = ["rows", "columns"] as const;
export const ROTATIONS = [0, 90, 180, 270] as const;
export const COLOR_ORDERS = [
  ...(["RGB", "RBG", "GRB", "GBR", "BRG", "BGR"] as const),
  ...(["RGBW", "RBGW", "GRBW", "GBRW", "BRGW", "BGRW"] as const),
] as const;
export type ColorOrder = (typeof COLOR_ORDERS)[number];

/** How a chain runs through a grid, seen from the front: LEDs through a panel, or panels through a wall. */
export interface Route {
  readonly start: (typeof CORNERS)[number];
  readonly direction: (typeof DIRECTIONS)[number];
  readonly serpentine: boolean;
}

export interface Panels extends Route, Size {
  /** Every second row of panels, counted from the row where the chain starts, is mounted upside down. */
  readonly flip_alternate_rows: boolean;
  /** The same for columns of panels. A panel that both turn is upright again. */
  readonly flip_alternate_columns: boolean;
  /** Each panel's own colour order, along the chain. Panels past the end of the list have the wall's. */
  readonly color_orders?: readonly ColorOrder[] | undefined;
}

/** The keys of `[matrix]` that say how the LEDs are wired. */
export interface Wiring extends Route {
  /** Unused LEDs at the start of the chain, before the picture. */
  readonly skip: number;
  /** Unused LEDs at each turn within a panel. */
  readonly gap: number;
  /** Turns the picture clockwise on the LEDs. */
  readonly rotate: (typeof ROTATIONS)[number];
  /** Swaps the picture's left and right, before it is turned. */
  readonly mirror: boolean;
  readonly color_order: ColorOrder;
  readonly panels?: Panels | undefined;
}

export interface Matrix extends Wiring, Size {
  /** A WLED ledmap, which stands in for the route: the LED of each cell, counted after `skip`, or -1. */
  readonly ledmap?: readonly number[] | undefined;
}

export const NO_LED = -1;

export interface Layout {
  /** The length of the chain, unused LEDs included. */
  readonly ledCount: number;
  /** For each cell of the picture, its place in the chain or NO_LED. */
  readonly ledOfCell: Int32Array;
  /** The panels, from the start of the chain, that have a colour order of their own. */
  readonly panelOrders?: PanelOrders | undefined;
}

interface PanelOrders {
  readonly firstLed: number;
  readonly ledsEach: number;
  readonly orders: readonly ColorOrder[];
}

/** The size of the LED grid that the routes describe: the picture's, on its side where it is turned. */
export function wiredSize({ width, height, rotate }: Matrix): Size {
  return rotate % 180 === 0 ? { width, height } : { width: height, height: width };
}

export function ledCountOf(matrix: Matrix): number {
  const { skip, ledmap } = matrix;
  if (ledmap) return skip + ledmap.reduce((last, led) => Math.max(last, led), NO_LED) + 1;
  const panel = matrix.panels ?? wiredSize(matrix);
  return skip + ((matrix.width * matrix.height) / (panel.width * panel.height)) * ledsInPanel(panel, matrix);
}

/** The panels, if any, must tile the wall exactly. */
export function layoutOf(matrix: Matrix): Layout {
  const ledOfCell = new Int32Array(matrix.width * matrix.height);
  for (let cell = 0; cell < ledOfCell.length; cell++) {
    ledOfCell[cell] = ledAt(matrix, cell % matrix.width, Math.floor(cell / matrix.width));
  }
  const { panels } = matrix;
  const panelOrders = panels?.color_orders && {
    firstLed: matrix.skip,
    ledsEach: ledsInPanel(panels, matrix),
    orders: panels.color_orders,
  };
  return { ledCount: ledCountOf(matrix), ledOfCell, panelOrders };
}

/** The LED that shows the picture's cell (x, y). */
export function ledAt(matrix: Matrix, x: number, y: number): number {
  const place = placeInPicture(matrix, x, y);
  return place === NO_LED ? NO_LED : matrix.skip + place;
}

function placeInPicture(matrix: Matrix, pictureX: number, pictureY: number): number {
  const { width, height, panels, ledmap } = matrix;
  const mirroredX = matrix.mirror ? width - 1 - pictureX : pictureX;
  const [x, y] = turned(mirroredX, pictureY, { width, height }, matrix.rotate);
  const wall = wiredSize(matrix);
  if (ledmap) return ledmap[y * wall.width + x] ?? NO_LED;
  if (!panels) return placeOnRoute(x, y, wall, matrix, matrix.gap);

  const tiles = { width: wall.width / panels.width, height: wall.height / panels.height };
  const [tileX, tileY] = [Math.floor(x / panels.width), Math.floor(y / panels.height)];
  const degrees = isUpsideDown(panels, tileX, tileY, tiles) ? 180 : 0;
  const [panelX, panelY] = turned(x % panels.width, y % panels.height, panels, degrees);
  return (
    placeOnRoute(tileX, tileY, tiles, panels, 0) * ledsInPanel(panels, matrix) +
    placeOnRoute(panelX, panelY, panels, matrix, matrix.gap)
  );
}

/** For the panel at (x, y) in a wall of `tiles` panels, counted from the top left. */
export function isUpsideDown(panels: Panels, x: number, y: number, tiles: Size): boolean {
  const column = panels.start.endsWith("left") ? x : tiles.width - 1 - x;
  const row = panels.start.startsWith("top") ? y : tiles.height - 1 - y;
  const turns = (panels.flip_alternate_rows ? row : 0) + (panels.flip_alternate_columns ? column : 0);
  return turns % 2 === 1;
}

function turned(x: number, y: number, { width, height }: Size, degrees: number): [number, number] {
  if (degrees === 90) return [height - 1 - y, x];
  if (degrees === 180) return [width - 1 - x, height - 1 - y];
  return degrees === 270 ? [y, width - 1 - x] : [x, y];
}

function placeOnRoute(x: number, y: number, { width, height }: Size, route: Route, gap: number): number {
  const across = route.start.endsWith("left") ? x : width - 1 - x;
  const down = route.start.startsWith("top") ? y : height - 1 - y;
  const [line, along, length] = route.direction === "rows" ? [down, across, width] : [across, down, height];
  const runsBack = route.serpentine && line % 2 === 1;
  return line * (length + gap) + (runsBack ? length - 1 - along : along);
}

function ledsInPanel({ width, height }: Size, { direction, gap }: Wiring): number {
  const turns = (direction === "rows" ? height : width) - 1;
  return width * height + turns * gap;
}
