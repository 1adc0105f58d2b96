/** Gives numbers from 0 up to, but not including, 1. */
export type Random = () => number;

/** Scrambles 32 bits, one to one, so that neighbouring inputs give unrelated outputs. */
export function scramble(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

/** A scrambled counter. The seed also keys the scrambling, so two seeds never give one sequence at an offset. */
export function seededRandom(seed: number): Random {
  const key = scramble(scramble(seed >>> 0) + Math.floor(seed / 2 ** 32) + 1);
  let counter = seed | 0;
  return (): number => {
    counter = (counter + 0x9e3779b9) | 0;
    return (scramble(scramble(counter) ^ key) >>> 0) / 2 ** 32;
  };
}

/** A seed for work that is done elsewhere, and cannot share `random` itself. */
export function seedFrom(random: Random): number {
  return Math.floor(random() * 2 ** 32);
}
