// Times one glider on a small torus and on the largest, turn and turn about.
import { GLIDER, gridWith } from "../../support/grids.ts";
import { count, median, timed } from "../statistics.ts";
import { pipeline } from "./pipeline.ts";

const [small, large] = [32, 1024].map((side) => pipeline(gridWith(GLIDER, side, side), "wrap"));
const ratios = count(21).map(() => timed(() => large.play(10_000)).ms / timed(() => small.play(10_000)).ms);
console.log(
  JSON.stringify({ ratio: median(ratios), populations: [small.world.population, large.world.population] }),
);
