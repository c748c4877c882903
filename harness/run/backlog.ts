import { textAt } from "../core/case.js";
import { answersOf, type Failure } from "../core/failure.js";
import { differingLabels } from "../core/lines.js";

/** So many findings of one look wait at most, and so many in all. Beyond that a finding is not examined. */
const MOST_ALIKE = 500;
const MOST_WAITING = 10_000;
/** A look that has been examined says more of its like than a shared symptom does. */
const LOOK_WEIGHT = 3;

/** What can be told of a failure without running anything. */
export interface Likeness {
  symptom: string;
  /** The symptom, with the labels of all the differing lines. */
  look: string;
}

export function likenessOf(failure: Failure): Likeness {
  const symptom = `${failure.verdict}: ${failure.symptom}`;
  const [left, right] = (failure.shown ?? [0, 1]).map((place) => textAt(answersOf(failure)[place], failure.index));
  return { symptom, look: `${symptom} ${failure.verdict === "diverge" ? differingLabels(left, right) : ""}` };
}

/** The findings that wait to be examined. It hands out first the one least like those that have been. */
export class Backlog<T extends Likeness> {
  readonly #byLook = new Map<string, T[]>();
  readonly #examined = new Map<string, number>();
  #size = 0;

  get size(): number {
    return this.#size;
  }

  /** Whether no finding with this symptom has been handed out. */
  isNovel({ symptom }: Likeness): boolean {
    return !this.#examined.has(symptom);
  }

  hasRoomFor(likeness: Likeness): boolean {
    return (
      this.isNovel(likeness) ||
      (this.#size < MOST_WAITING && (this.#byLook.get(likeness.look)?.length ?? 0) < MOST_ALIKE)
    );
  }

  add(waiting: T): void {
    this.#size++;
    if (!this.#byLook.get(waiting.look)?.push(waiting)) this.#byLook.set(waiting.look, [waiting]);
  }

  /** Notes a finding that is examined without waiting here. */
  note({ symptom, look }: Likeness): void {
    for (const key of [symptom, look]) this.#examined.set(key, (this.#examined.get(key) ?? 0) + 1);
  }

  next(): T | undefined {
    const familiarity = ([{ symptom, look }]: T[]): number =>
      (this.#examined.get(symptom) ?? 0) + LOOK_WEIGHT * (this.#examined.get(look) ?? 0);
    let rarest: T[] | undefined;
    for (const alike of this.#byLook.values()) if (!rarest || familiarity(alike) < familiarity(rarest)) rarest = alike;
    const waiting = rarest?.shift();
    if (!waiting) return undefined;
    if (rarest?.length === 0) this.#byLook.delete(waiting.look);
    this.#size--;
    this.note(waiting);
    return waiting;
  }
}
