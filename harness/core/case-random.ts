import { Edges } from "./edges.js";
import type { StringSort } from "./letters.js";
import { Random } from "./random.js";

/** The stream of a seed's case, or of its edge case. */
export class CaseRandom extends Random {
  readonly #edges: Edges | undefined;

  /** `leans` is false if the edges are already among draws that come from elsewhere. */
  constructor(seed: number, isEdge = false, leans = isEdge) {
    super(seed, isEdge ? "edge" : "");
    this.#edges = leans ? new Edges(seed) : undefined;
  }

  override int(min: number, max: number): number {
    const usual = super.int(min, max);
    const hasEdges = Number.isInteger(min) && min + 1 <= max;
    return this.#edges && hasEdges ? this.#edges.int(min, Math.floor(max), usual) : usual;
  }

  protected override drawBigInt(min: bigint, max: bigint): bigint {
    const usual = (): bigint => super.drawBigInt(min, max);
    return this.#edges?.bigInt(min, max, usual) ?? usual();
  }

  protected override drawFloat(min: number, max: number): number {
    const usual = (): number => super.drawFloat(min, max);
    return this.#edges?.float(min, max, usual) ?? usual();
  }

  protected override drawLetters(sort: StringSort): number[] {
    const usual = (): number[] => super.drawLetters(sort);
    return this.#edges?.letters(sort, usual) ?? usual();
  }

  protected override drawBias(): boolean {
    return this.#edges?.isBiased() ?? false;
  }
}
