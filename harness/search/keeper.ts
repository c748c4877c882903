import type { AnyCase } from "../core/case.js";
import type { Features, Reached } from "./features.js";

/** A case takes a feature over at the same level if it costs less than this share of its holder. */
const CHEAPER = 0.8;

/** A case that the search goes on from. */
export interface Kept extends Reached {
  case: AnyCase;
  /** How often it has been edited. */
  turns: number;
  /** A case that fails is kept only for its pair of outcomes, and never goes into a corpus. */
  fails?: boolean;
}

interface Holder extends Omit<Kept, "features"> {
  held: Map<number, number>;
}

/** Keeps for each feature the case that has it at the highest level. A case that holds no feature any more is let go. */
export class Keeper {
  readonly holders: Holder[] = [];
  readonly #byFeature = new Map<number, { level: number; holder: Holder }>();

  constructor(kept: Iterable<Kept> = []) {
    for (const one of kept) this.offer(one);
  }

  /** Returns whether it has reached something new. */
  offer({ features, ...offered }: Kept): boolean {
    let holder: Holder | undefined;
    const losers = new Set<Holder>();
    let isNew = false;
    for (let i = 0; i < features.length; i += 2) {
      const [feature, level] = [features[i], features[i + 1]];
      const best = this.#byFeature.get(feature);
      const isBetter = !best || level > best.level || (level === best.level && best.holder.fails && !offered.fails);
      const isCheaper = best?.level === level && !offered.fails && offered.cost < CHEAPER * best.holder.cost;
      if (!isBetter && !isCheaper) continue;
      isNew ||= isBetter === true;
      holder ??= { ...offered, held: new Map() };
      holder.held.set(feature, level);
      this.#byFeature.set(feature, { level, holder });
      if (best?.holder.held.delete(feature)) losers.add(best.holder);
    }
    if (!holder) return false;
    // A case that is only cheaper has been searched as much as the one that it replaces.
    if (!isNew) holder.turns = Math.max(holder.turns, Math.min(...[...losers].map(({ turns }) => turns)));
    for (const loser of losers) if (loser.held.size === 0) this.holders.splice(this.holders.indexOf(loser), 1);
    this.holders.push(holder);
    return isNew;
  }

  /** Each with only the features that it holds. */
  get kept(): Kept[] {
    return this.holders.map(({ held, ...rest }) => ({ ...rest, features: [...held].flat() satisfies Features }));
  }
}
