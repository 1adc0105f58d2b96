import type { Grid, Size } from "./grid.ts";
import type { Edges } from "./world.ts";

export const LANES = 32;
/** A multiple of the common periods, so that ash looks the same at every check. */
export const GENERATIONS_A_ROUND = 12;
/** A glider differs from its earlier self in ten cells. */
const QUIET_CELLS = 10;

/**
 * Runs B3/S23 on 32 worlds at once: each cell is a word, and each world (a lane) is one bit of every word.
 * It only tells which soups go quiet early, so that the real engine need follow only the few that do not.
 */
export class Sieve {
  /** With a border one cell wide, which stays empty or mirrors the far side. */
  private cells: Int32Array;
  private next: Int32Array;
  private readonly lastRound: Int32Array;
  private readonly stride: number;
  private readonly differences = new Int32Array(LANES);

  constructor(private readonly shape: Size & { readonly edges: Edges }) {
    this.stride = shape.width + 2;
    this.cells = new Int32Array(this.stride * (shape.height + 2));
    this.next = this.cells.slice();
    this.lastRound = this.cells.slice();
  }

  load(lane: number, { width, height, cells: states }: Grid): void {
    const { cells, stride } = this;
    for (let y = 0; y < height; y++) {
      for (let x = 0, at = (y + 1) * stride + 1; x < width; x++, at++) {
        cells[at] = (cells[at] & ~(1 << lane)) | (states[y * width + x] << lane);
      }
    }
  }

  /** Copies a lane's cells, as they are now, into a grid. */
  read(lane: number, { width, height, cells: states }: Grid): void {
    const { cells, stride } = this;
    for (let y = 0; y < height; y++) {
      for (let x = 0, at = (y + 1) * stride + 1; x < width; x++, at++)
        states[y * width + x] = (cells[at] >>> lane) & 1;
    }
  }

  /** Runs one round, and returns a bit for each lane in which more than a glider's worth of cells changed. */
  runRound(): number {
    this.lastRound.set(this.cells);
    for (let i = 0; i < GENERATIONS_A_ROUND; i++) this.step();

    const { cells, lastRound, differences, stride } = this;
    let lively = 0;
    differences.fill(0);
    for (let y = 1; y <= this.shape.height; y++) {
      for (let at = y * stride + 1; at < (y + 1) * stride - 1; at++) {
        for (let lanes = (cells[at] ^ lastRound[at]) & ~lively; lanes !== 0; lanes &= lanes - 1) {
          const lane = 31 - Math.clz32(lanes & -lanes);
          if (++differences[lane] > QUIET_CELLS) lively |= 1 << lane;
        }
      }
    }
    return lively;
  }

  private step(): void {
    if (this.shape.edges === "wrap") this.mirrorBorder();
    const { cells, next, stride } = this;
    for (let y = 1; y <= this.shape.height; y++) stepRow(cells, next, y * stride, stride);
    this.cells = next;
    this.next = cells;
  }

  private mirrorBorder(): void {
    const { cells, stride } = this;
    const { width, height } = this.shape;
    for (let row = stride; row <= height * stride; row += stride) {
      cells[row] = cells[row + width];
      cells[row + width + 1] = cells[row + 1];
    }
    cells.copyWithin(0, height * stride, (height + 1) * stride);
    cells.copyWithin((height + 1) * stride, stride, 2 * stride);
  }
}

/** Slides three column sums along a row. Each is two words: its ones and its twos. */
function stepRow(cells: Int32Array, next: Int32Array, first: number, stride: number): void {
  let leftOnes = 0;
  let leftTwos = 0;
  let ones = 0;
  let twos = 0;
  let alive = 0;
  for (let at = first; at < first + stride; at++) {
    const above = cells[at - stride];
    const right = cells[at];
    const below = cells[at + stride];
    const rightOnes = above ^ right ^ below;
    const rightTwos = majority(above, right, below);

    // The block of nine, the cell included, in binary: it lives on a sum of 3, or of 4 if it is alive.
    const sumOnes = leftOnes ^ ones ^ rightOnes;
    const carry = majority(leftOnes, ones, rightOnes);
    const oddTwos = leftTwos ^ twos ^ rightTwos;
    const sumTwos = oddTwos ^ carry;
    const sumFours = majority(leftTwos, twos, rightTwos) ^ (oddTwos & carry);
    if (at > first + 1)
      next[at - 1] = (sumOnes & sumTwos & ~sumFours) | (alive & sumFours & ~(sumOnes | sumTwos));

    leftOnes = ones;
    leftTwos = twos;
    ones = rightOnes;
    twos = rightTwos;
    alive = right;
  }
}

function majority(a: number, b: number, c: number): number {
  return (a & b) | (c & (a ^ b));
}
