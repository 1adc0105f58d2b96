/** The fair rival: B3/S23 over every cell of a padded grid, with no bounds checks and a table for the rule. */
export function fullScan({ width, height, cells: start }, edges: string, generations: number) {
  const stride = width + 2;
  let cells = new Uint8Array(stride * (height + 2));
  let next = cells.slice();
  for (let y = 0; y < height; y++)
    cells.set(start.subarray(y * width, (y + 1) * width), (y + 1) * stride + 1);
  for (let generation = 0; generation < generations; generation++) {
    if (edges === "wrap") wrapBorder(cells, width, height);
    scan(cells, next, width, height);
    [cells, next] = [next, cells];
  }
  const end = new Uint8Array(start.length);
  for (let y = 0; y < height; y++)
    end.set(cells.subarray((y + 1) * stride + 1, (y + 2) * stride - 1), y * width);
  return end;
}

/** By state * 9 + neighbours. */
const NEXT_STATE = Uint8Array.of(0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0);

function scan(cells: Uint8Array, next: Uint8Array, width: number, height: number) {
  const stride = width + 2;
  for (let y = 1; y <= height; y++) {
    for (let at = y * stride + 1; at <= y * stride + width; at++) {
      const above = cells[at - stride - 1] + cells[at - stride] + cells[at - stride + 1];
      const below = cells[at + stride - 1] + cells[at + stride] + cells[at + stride + 1];
      next[at] = NEXT_STATE[cells[at] * 9 + above + cells[at - 1] + cells[at + 1] + below];
    }
  }
}

function wrapBorder(cells: Uint8Array, width: number, height: number) {
  const stride = width + 2;
  cells.copyWithin(0, height * stride, (height + 1) * stride);
  cells.copyWithin((height + 1) * stride, stride, 2 * stride);
  for (let row = 0; row < cells.length; row += stride) {
    cells[row + width + 1] = cells[row + 1];
    cells[row] = cells[row + width];
  }
}
