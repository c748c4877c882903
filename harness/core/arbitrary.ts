/** Runs a fast-check arbitrary on the rig's draws. It goes by fast-check's public interface, and imports nothing of it. */

/** What `random.from` needs of an arbitrary of fast-check 3 or 4. */
export interface Arbitrary<T> {
  generate(source: never, biasFactor: number | undefined): { readonly value: T };
}

/**
 * An arbitrary asks whether to lean to its own odd values, such as the key `__proto__`, by a draw from 1 to its bias
 * factor. This factor marks that question, so that the simplest answer can be no.
 */
const BIAS = 1_000_000_007;
const BIASED_SHARE = 0.6;

interface Stream {
  int(min: number, max: number): number;
  bigInt(min: bigint, max: bigint): bigint;
  chance(probability: number): boolean;
}

/** How fast-check 3 writes a wide number. */
type ArrayInt = { sign: number; data: number[] };
type Drawn = { key: string; value: number | bigint };

export function drawnFrom<T>(arbitrary: Arbitrary<T>, random: Stream, isBiased: boolean): T {
  return arbitrary.generate(new Source(random, [], 0) as never, isBiased ? BIAS : undefined).value;
}

/** In place of fast-check's `Random`. */
class Source {
  constructor(
    private readonly random: Stream,
    /** A clone must give what its original gives, so they share what either has drawn. */
    private readonly drawn: Drawn[],
    private place: number,
  ) {}

  clone(): Source {
    return new Source(this.random, this.drawn, this.place);
  }

  nextInt(min = -(2 ** 31), max = 2 ** 31 - 1): number {
    const isBias = min === 1 && max === BIAS;
    return this.#next(`${min} ${max}`, () =>
      isBias ? 2 - Number(this.random.chance(BIASED_SHARE)) : this.random.int(min, max),
    );
  }

  nextBigInt(min: bigint, max: bigint): bigint {
    return this.#next(`${min}n ${max}n`, () => this.random.bigInt(min, max));
  }

  nextArrayInt(min: ArrayInt, max: ArrayInt): ArrayInt {
    const wide = ({ sign, data }: ArrayInt): bigint =>
      BigInt(sign) * data.reduce((sum, part) => (sum << 32n) + BigInt(part), 0n);
    const value = this.nextBigInt(wide(min), wide(max));
    const size = value < 0n ? -value : value;
    return { sign: value < 0n ? -1 : 1, data: [Number(size >> 32n), Number(BigInt.asUintN(32, size))] };
  }

  next(bits: number): number {
    return this.nextInt(0, 2 ** bits - 1);
  }

  nextBoolean(): boolean {
    return this.next(1) === 1;
  }

  nextDouble(): number {
    return this.next(53) / 2 ** 53;
  }

  #next<T extends number | bigint>(key: string, draw: () => T): T {
    if (this.drawn[this.place]?.key !== key) this.drawn[this.place] = { key, value: draw() };
    return this.drawn[this.place++].value as T;
  }
}
