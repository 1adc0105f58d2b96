import { Refusal } from "../base/errors.ts";
import { freshSeed } from "../base/seed.ts";
import { formatSize, type Grid, type Size, toRows } from "../life/grid.ts";
import { seededRandom } from "../life/random.ts";
import { LIFE, type Rule } from "../life/rule.ts";
import { canScout, MAX_SCOUTED_CELLS, scoutedSoup } from "../life/scout.ts";
import { lattice, soup } from "../life/soups.ts";
import { fitsSize, type Symmetry } from "../life/symmetry.ts";
import type { Edges } from "../life/world.ts";
import { printLines, say } from "./say.ts";

type Kind = "soup" | "scouted" | "lattice";

interface GenerateFlags {
  readonly size: Size;
  readonly edges?: Edges;
  readonly rule?: Rule;
  readonly seed?: number;
  readonly density: number;
  readonly symmetry?: Symmetry;
  readonly rowPitch: number;
  readonly columnPitch: number;
}

export function generate(kind: Kind, flags: GenerateFlags): void {
  printLines(toRows(startOf(kind, flags)));
}

function startOf(kind: Kind, flags: GenerateFlags): Grid {
  const { size, edges = "dead", rule = LIFE, density, symmetry, seed = freshSeed() } = flags;
  if (kind === "lattice") {
    if (symmetry) throw new Refusal("bad-flag", "--symmetry is for soups. Leave it out, or generate a soup.");
    if (flags.rowPitch > size.height && flags.columnPitch > size.width) {
      say.warn("This world is too small to hold a line of the lattice. Lower --row-pitch or --column-pitch.");
    }
    return lattice(size, flags.rowPitch, flags.columnPitch);
  }
  if (symmetry && !fitsSize(symmetry, size)) {
    throw new Refusal(
      "bad-flag",
      `The symmetry ${symmetry} needs a square world, and this one is ${formatSize(size)}. Use a square --size, or --symmetry four-fold.`,
    );
  }
  const recipe = { ...size, edges, rule, density, symmetry };
  if (kind === "scouted") {
    if (canScout(size)) return scoutedSoup(recipe, seededRandom(seed));
    say.warn(`Worlds of over ${MAX_SCOUTED_CELLS} cells are too large to scout, so this is a plain soup.`);
  }
  return soup(recipe, seededRandom(seed));
}
