import { assembleFailure, haveEqualHalf, seamOf } from "./assemble.js";
import { type Definition, isAssembled } from "./definition.js";
import { CardType, Half, Operand } from "./ops.js";
import { lastLot, registered } from "./registry.js";

/**
 * The registered cards that Assemble did not make, sorted. No Sequence changes them, so the machine can know a card by
 * its rank here. Every list of ranks below is ascending, and so sorted too.
 */
export function catalog(): readonly Definition[] {
  lastLot.shelf.catalog ??= [...registered.values()]
    .filter((card) => !isAssembled(card))
    .sort((first, second) => (first.name < second.name ? -1 : 1));
  return lastLot.shelf.catalog;
}

function ranksOf(passes: (card: Definition) => boolean): number[] {
  const cards = catalog();
  const ranks: number[] = [];
  for (let rank = 0; rank < cards.length; rank++) if (passes(cards[rank])) ranks.push(rank);
  return ranks;
}

function hasTriggers(card: Definition, triggerNames: number): boolean {
  return (card.triggerNames & triggerNames) === triggerNames;
}

/** ASM-8 */
export function candidates(triggerNames: number, types: CardType, cost: number): number[] {
  return ranksOf(
    (card) =>
      (card.type & types) !== 0 && (cost === Operand.AnyCost || cost === card.cost) && hasTriggers(card, triggerNames),
  );
}

/** ASM-3 */
function isInPool(card: Definition): boolean {
  return card.type === CardType.Minion && card.text.length > 0;
}

const HALVES: readonly Half[] = [Half.Top, Half.Bottom];

export function halvesThatSucceed(base: Definition, donor: Definition): Half[] {
  return HALVES.filter((half) => !assembleFailure(base, donor, half));
}

/** ASM-5: a donor costs this, or up to 2 more. */
function lowestDraftCost(base: Definition): number {
  return base.cost === 9 || base.cost === 10 ? 8 : base.cost;
}

export function donorsOf(base: Definition, drafted: boolean): number[] {
  const lowest = lowestDraftCost(base);
  return ranksOf(
    (donor) =>
      isInPool(donor) &&
      (!drafted || (donor.cost >= lowest && donor.cost <= lowest + 2)) &&
      (!assembleFailure(base, donor, Half.Top) || !assembleFailure(base, donor, Half.Bottom)),
  );
}

/**
 * For one half, a few pool minions that stand for all when asking whether a base has a donor, which keeps finding the
 * bases linear in the pool. A half succeeds by its seam and by differing from the base's, so two different halves for
 * each seam are enough.
 * @returns a sample for each cost if drafted, or else the one for cost 0.
 */
function sampleDonors(half: Half, drafted: boolean): Map<number, Definition[]> {
  const samples = new Map<number, Definition[]>();
  for (const card of catalog()) {
    if (!isInPool(card)) continue;
    const cost = drafted ? card.cost : 0;
    const sample = samples.get(cost) ?? [];
    samples.set(cost, sample);
    const alike = sample.filter((kept) => seamOf(kept, half) === seamOf(card, half));
    if (alike.length === 0 || (alike.length === 1 && !haveEqualHalf(alike[0], card, half))) sample.push(card);
  }
  return samples;
}

function findBases(drafted: boolean): number[] {
  const samples = HALVES.map((half) => sampleDonors(half, drafted));
  const hasDonor = (base: Definition, half: Half): boolean => {
    const lowest = drafted ? lowestDraftCost(base) : 0;
    for (let cost = lowest; cost <= lowest + 2; cost++) {
      if (samples[half].get(cost)?.some((donor) => !assembleFailure(base, donor, half))) return true;
    }
    return false;
  };
  return ranksOf((card) => isInPool(card) && (hasDonor(card, Half.Top) || hasDonor(card, Half.Bottom)));
}

/** ASM-4, ASM-5 */
export function basesWith(triggerNames: number, drafted: boolean): number[] {
  const cards = catalog();
  const known = lastLot.shelf.bases;
  known[Number(drafted)] ??= findBases(drafted);
  return known[Number(drafted)].filter((rank) => hasTriggers(cards[rank], triggerNames));
}
