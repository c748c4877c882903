/**
 * Decides which findings are examined, and in which order. It goes by counted work, so it decides alike in every run.
 *
 * 1. A finding with a new symptom is examined at once.
 * 2. While the run may still be green, every finding is examined.
 * 3. After that, examining gets about as much work as the sweep, and takes the findings least like those examined.
 * 4. A finding whose case lacks what each examined one with its symptom needs is another bug, and gets more work.
 */
import { type Failure, shownTexts } from "../core/failure.js";
import { differingLabels } from "../core/lines.js";

/** The most findings that wait with one look, and in all. Beyond that a finding is not examined. */
const MOST_WAITING = { alike: 500, all: 10_000 };
/** An examined finding with the same look counts this many times as much as one with only the same symptom. */
const LOOK_WEIGHT = 3;
/** Examining may cost this share of the sweep's work, or the floor if that is more. The floor is about 20 s on one core. */
const SHARE = 1.1;
const FLOOR = 100_000_000;
const UNEXPLAINED_SHARES = 3;
/** This many findings are picked at once, however many jobs examine them, so that the jobs do not change the result. */
const ROUND = 16;

/** What can be told of a failure without running anything. It only orders the queue. */
export interface Likeness {
  symptom: string;
  /** The symptom, with the labels of all the differing lines. An edge case has a look of its own, as it finds other bugs. */
  look: string;
  /** What the unshrunk case holds, in a game with traits. */
  traits?: readonly string[];
}

export function likenessOf(failure: Failure): Likeness {
  const symptom = `${failure.verdict}: ${failure.symptom}`;
  const labels = failure.verdict === "diverge" ? differingLabels(...shownTexts(failure)) : "";
  return { symptom, look: `${symptom} ${labels}${failure.case.origin?.edge ? " at an edge" : ""}` };
}

export class Triage<T extends Likeness> {
  /** The work of the sweep so far, and that of examining. */
  earned = 0;
  spent = 0;
  readonly #byLook = new Map<string, T[]>();
  readonly #examined = new Map<string, number>();
  /** By symptom: the traits that each examined finding needs. */
  readonly #needs = new Map<string, Map<string, readonly string[]>>();
  #size = 0;

  /** Whether no finding with this symptom has been examined. */
  isNovel({ symptom }: Likeness): boolean {
    return !this.#examined.has(symptom);
  }

  hasRoomFor(likeness: Likeness): boolean {
    const alike = this.#byLook.get(likeness.look)?.length ?? 0;
    return this.isNovel(likeness) || (this.#size < MOST_WAITING.all && alike < MOST_WAITING.alike);
  }

  add(waiting: T): void {
    this.#size++;
    if (!this.#byLook.get(waiting.look)?.push(waiting)) this.#byLook.set(waiting.look, [waiting]);
  }

  /** Notes a finding that is examined without waiting here. */
  note({ symptom, look }: Likeness): void {
    for (const key of [symptom, look]) this.#examined.set(key, (this.#examined.get(key) ?? 0) + 1);
  }

  /** Notes what an examined finding has proved to need. */
  explain({ symptom }: Likeness, needs: readonly string[]): void {
    this.#needs.set(symptom, (this.#needs.get(symptom) ?? new Map()).set(needs.join(), needs));
  }

  /** Hands out the findings to examine next. It is empty if none waits, or if they are not `needed` and their share is spent. */
  nextRound(needed: boolean): T[] {
    const shares = this.spent / Math.max(FLOOR, SHARE * this.earned);
    if (!needed && shares >= 1) return shares < UNEXPLAINED_SHARES ? this.#unexplained() : [];
    return Array.from({ length: Math.min(ROUND, this.#size) }, () => this.#leastFamiliar());
  }

  /** One for each symptom, since it may explain the others. */
  #unexplained(): T[] {
    const isExplained = ({ symptom, traits }: T): boolean =>
      !traits ||
      [...(this.#needs.get(symptom)?.values() ?? [])].some((needs) => needs.every((one) => traits.includes(one)));
    const open = [...this.#byLook.values()].flat().filter((waiting) => !isExplained(waiting));
    const firsts = new Map(open.toReversed().map((waiting) => [waiting.symptom, waiting]));
    return [...firsts.values()].slice(0, ROUND).map((waiting) => this.#take(waiting));
  }

  #leastFamiliar(): T {
    const familiarity = ([{ symptom, look }]: T[]): number =>
      (this.#examined.get(symptom) ?? 0) + LOOK_WEIGHT * (this.#examined.get(look) ?? 0);
    const rarest = [...this.#byLook.values()].reduce((best, alike) =>
      familiarity(alike) < familiarity(best) ? alike : best,
    );
    return this.#take(rarest[0]);
  }

  #take(waiting: T): T {
    const alike = this.#byLook.get(waiting.look) ?? [];
    alike.splice(alike.indexOf(waiting), 1);
    if (alike.length === 0) this.#byLook.delete(waiting.look);
    this.#size--;
    this.note(waiting);
    return waiting;
  }
}
