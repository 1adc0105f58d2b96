import { randomInt } from "node:crypto";

/** From the system's entropy, since a Pi's clock reads the same at every cold start. */
export function freshSeed(): number {
  return randomInt(2 ** 47);
}
