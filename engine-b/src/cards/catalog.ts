import { assembleFailure, type Halves, halvesOf } from "./assemble.js";
import { type Definition, isAssembled } from "./definition.js";
import { CardType, Half, Operand } from "./ops.js";
import { lastLot, registered } from "./registry.js";

/** A minion of the pool (ASM-3). */
interface Member {
  readonly rank: number;
  readonly card: Definition;
  readonly halves: Halves;
}

const HALVES: readonly Half[] = [Half.Top, Half.Bottom];

function halvesThatSucceed(base: Halves, donor: Halves): Half[] {
  return HALVES.filter((half) => assembleFailure(base, donor, half) === undefined);
}

function donates(base: Member, donor: Member): boolean {
  return HALVES.some((half) => assembleFailure(base.halves, donor.halves, half) === undefined);
}

/** ASM-5: a donor costs this, or up to 2 more. */
function lowestDraftCost(base: Definition): number {
  return base.cost === 9 || base.cost === 10 ? 8 : base.cost;
}

/**
 * A few members that can stand for all when asking whether a base has any donor, which keeps that linear in the pool.
 * A half succeeds by its seam and by differing from the base's, so two different halves for each seam are enough.
 */
class Sample {
  private readonly kept: [Member[], Member[]] = [[], []];

  offer(member: Member): void {
    const { seams, texts } = member.halves;
    for (const half of HALVES) {
      const alike = this.kept[half].filter(({ halves }) => halves.seams[half] === seams[half]);
      if (alike.length < 2 && alike[0]?.halves.texts[half] !== texts[half]) this.kept[half].push(member);
    }
  }

  hasDonor(base: Member): boolean {
    return this.kept.some((members) => members.some((donor) => donates(base, donor)));
  }
}

function findOpenBases(pool: readonly Member[]): Member[] {
  const sample = new Sample();
  for (const member of pool) sample.offer(member);
  return pool.filter((base) => sample.hasDonor(base));
}

function findDraftedBases(pool: readonly Member[]): Member[] {
  const byCost = new Map<number, Sample>();
  for (const member of pool) {
    const sample = byCost.get(member.card.cost) ?? new Sample();
    byCost.set(member.card.cost, sample);
    sample.offer(member);
  }
  return pool.filter((base) => [0, 1, 2].some((more) => byCost.get(lowestDraftCost(base.card) + more)?.hasDonor(base)));
}

function hasTriggers(card: Definition, triggerNames: number): boolean {
  return (card.triggerNames & triggerNames) === triggerNames;
}

/**
 * The registered cards that Assemble did not make, sorted. No Sequence changes them, so the machine can know a card by
 * its rank here. Every list of ranks that it gives is sorted too.
 */
export class Catalog {
  readonly cards: readonly Definition[] = [...registered.values()]
    .filter((card) => !isAssembled(card))
    .sort((first, second) => (first.name < second.name ? -1 : 1));

  private members: Member[] | undefined;
  private openBases: Member[] | undefined;
  private draftedBases: Member[] | undefined;

  private pool(): Member[] {
    this.members ??= this.cards.flatMap((card, rank) =>
      card.type === CardType.Minion && card.text.length > 0 ? { rank, card, halves: halvesOf(card) } : [],
    );
    return this.members;
  }

  private allBases(drafted: boolean): Member[] {
    if (drafted) {
      this.draftedBases ??= findDraftedBases(this.pool());
      return this.draftedBases;
    }
    this.openBases ??= findOpenBases(this.pool());
    return this.openBases;
  }

  /** ASM-8 */
  candidates(triggerNames: number, types: CardType, cost: number): number[] {
    const ranks: number[] = [];
    this.cards.forEach((card, rank) => {
      const costFits = cost === Operand.AnyCost || cost === card.cost;
      if ((card.type & types) !== 0 && costFits && hasTriggers(card, triggerNames)) ranks.push(rank);
    });
    return ranks;
  }

  /** ASM-4, ASM-5 */
  bases(triggerNames: number, drafted: boolean): number[] {
    return this.allBases(drafted)
      .filter(({ card }) => hasTriggers(card, triggerNames))
      .map(({ rank }) => rank);
  }

  donors(rank: number, drafted: boolean): number[] {
    const card = this.cards[rank];
    const base = { rank, card, halves: halvesOf(card) };
    const lowest = lowestDraftCost(card);
    return this.pool()
      .filter(
        (donor) => (!drafted || (donor.card.cost >= lowest && donor.card.cost <= lowest + 2)) && donates(base, donor),
      )
      .map((donor) => donor.rank);
  }

  halves(base: number, donor: number): Half[] {
    return halvesThatSucceed(halvesOf(this.cards[base]), halvesOf(this.cards[donor]));
  }
}

export function catalog(): Catalog {
  lastLot.shelf.catalog ??= new Catalog();
  return lastLot.shelf.catalog;
}
