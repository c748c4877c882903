/** Which of two numbers is simpler, and the simpler numbers to try in place of one. */

/** Whole numbers are roundest. Then it goes by the digits after the point, or by all the digits of a huge number. */
function roughnessOf(value: number): number {
  if (Number.isSafeInteger(value)) return 0;
  const [digits, exponent] = Math.abs(value).toExponential().replace(".", "").split("e");
  return Number.isInteger(value) ? digits.length : digits.length - 1 - Number(exponent);
}

const isNegative = (value: number): number => Number(value < 0 || Object.is(value, -0));

/** For sorting: the rounder first, then the one nearer to 0, then the positive one. */
export function bySimplicity(first: number, second: number): number {
  return (
    roughnessOf(first) - roughnessOf(second) ||
    Math.abs(first) - Math.abs(second) ||
    isNegative(first) - isNegative(second)
  );
}

/** Half of a whole number, a quarter, and so on down to 1. */
export function* halvesOf(size: number): Generator<number> {
  for (let gap = Math.floor(size / 2); gap > 0; gap = Math.floor(gap / 2)) yield gap;
}

/** Whole numbers nearer to 0, the nearest first. */
export function* smallerNumbers(value: number): Generator<number> {
  const size = Math.abs(value);
  yield* [0, 1, 2].filter((small) => small < size);
  if (value < 0) yield* [size, -1];
  for (const gap of halvesOf(size)) yield value - Math.sign(value) * gap;
}

/** For any number: rounder ones, and then smaller ones that are as round. */
export function simplerNumbers(value: number): number[] {
  if (!Number.isFinite(value) || value === 0) return Object.is(value, 0) ? [] : [0, 1];
  const [size, sign] = [Math.abs(value), Math.sign(value)];
  const [digits, exponent] = size.toExponential().replace(".", "").split("e");
  const power = Number(exponent);
  // Decimal text keeps a number round, where multiplying would not.
  const scaled = (whole: number | bigint, by: number): number => sign * Number(`${whole}e${by}`) + 0;
  const rounded = [...digits.slice(1)].flatMap((_, i) =>
    [0n, 1n].map((up) => scaled(BigInt(digits.slice(0, i + 1)) + up, power - i)),
  );
  const powers = [...smallerNumbers(power)].map((other) => scaled(1, other));
  const [units, by] = Number.isSafeInteger(size) ? [size, 0] : [Number(digits), power + 1 - digits.length];
  const smaller = Number.isSafeInteger(units) ? [...smallerNumbers(units)].map((other) => scaled(other, by)) : [];
  const all = [0, 1, 2, size, -1, scaled(1, power + 1), ...powers, ...rounded, scaled(5, power - 1), ...smaller];
  return [...new Set(all)].filter((other) => Number.isFinite(other) && bySimplicity(other, value) < 0);
}
