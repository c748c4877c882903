/** The index of the lowest set bit. */
export function lowest(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

/** The index of the highest set bit. */
export function highest(bits: number): number {
  return 31 - Math.clz32(bits);
}

export function countBits(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++;
  return count;
}

/** The set bit that has `rank` set bits below it, as a mask. */
export function nthBit(bits: number, rank: number): number {
  let rest = bits;
  for (let skipped = 0; skipped < rank; skipped++) rest &= rest - 1;
  return rest & -rest;
}
