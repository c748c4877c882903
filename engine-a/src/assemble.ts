// Assemble and Discover (ASM-1 to ASM-5, ASM-8).
import { type Card, type Clause, type Filter, hasTrigger, isWellFormed, type MinionCard } from "./card.js";
import { orderedMinion } from "./field-order.js";
import { choose, randomPick } from "./random.js";
import { isObject } from "./shape.js";
import { type Context, log, quote, type Side, type State, type Task } from "./state.js";
import { createInHand, registered } from "./table.js";

const HALVES = ["top", "bottom"] as const;
export type Half = (typeof HALVES)[number];

/** Whether two JSON values have the same structure, whatever the order of keys. */
function equal(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  if (Array.isArray(one) && Array.isArray(other)) {
    return one.length === other.length && one.every((member, index) => equal(member, other[index]));
  }
  if (!isObject(one) || !isObject(other)) return false;
  // Most clauses differ in this already.
  if (typeof one.kind === "string" && one.kind !== other.kind) return false;
  const keys = Object.keys(one);
  return (
    keys.length === Object.keys(other).length &&
    keys.every((key) => Object.hasOwn(other, key) && equal(one[key], other[key]))
  );
}

type Failure = "text unchanged" | "text ill-formed";

/** ASM-1: the new text, or the failure. */
function assembledText(base: MinionCard, donor: MinionCard, half: Half): Clause[] | Failure {
  const upper = half === "top" ? donor : base;
  const lower = half === "top" ? base : donor;
  const text = upper.text.slice(0, upper.split);
  for (let place = lower.split; place < lower.text.length; place++) text.push(lower.text[place]);
  if (equal(text, base.text)) return "text unchanged";
  if (!isWellFormed(text)) return "text ill-formed";
  return text;
}

/** ASM-1: the result, still under the base's name, or the failure. */
export function assemble(base: MinionCard, donor: MinionCard, half: Half): MinionCard | Failure {
  const text = assembledText(base, donor, half);
  return typeof text === "string" ? text : { ...base, text, split: half === "top" ? donor.split : base.split };
}

/** ASM-2 */
export function registerAssembled(state: State, result: MinionCard): Card {
  for (let number = 1; ; number++) {
    const name = number === 1 ? `${result.name} (Assembled)` : `${result.name} (Assembled ${number})`;
    const card = orderedMinion({ ...result, name });
    const present = state.cards.get(name);
    if (!present || (state.assembled.has(name) && equal(present, card))) {
      state.cards.set(name, card);
      state.assembled.add(name);
      log(state, `Assembled ${quote(name)}`);
      return card;
    }
  }
}

/** The registered cards whose present definition Assemble did not make. */
function originals(state: State): Card[] {
  return [...state.cards.values()].filter((card) => !state.assembled.has(card.name));
}

function sortedNames(cards: Card[]): string[] {
  return cards.map((card) => card.name).sort();
}

function passes(card: Card, { type, trigger, cost }: Filter): boolean {
  return (
    (type === undefined || card.type === type) &&
    (trigger === undefined || hasTrigger(card.text, trigger)) &&
    (cost === undefined || card.cost === cost)
  );
}

function succeeds(base: MinionCard, donor: MinionCard, half: Half): boolean {
  return typeof assembledText(base, donor, half) !== "string";
}

function halvesThatSucceed(base: MinionCard, donor: MinionCard): Half[] {
  return HALVES.filter((half) => succeeds(base, donor, half));
}

/** ASM-5 */
function fitsDraft(base: Card, donor: Card): boolean {
  const lowest = base.cost === 9 || base.cost === 10 ? 8 : base.cost;
  return donor.cost >= lowest && donor.cost <= lowest + 2;
}

/** ASM-3, ASM-5 */
function isDonor(state: State, base: MinionCard, donor: MinionCard): boolean {
  return (!state.level.drafted || fitsDraft(base, donor)) && HALVES.some((half) => succeeds(base, donor, half));
}

/** One of each set of cards that are alike as donors. A pool of copies would otherwise be tried pair by pair. */
function distinctDonors(state: State, pool: MinionCard[]): MinionCard[] {
  const likeness = ({ cost, split, text }: Card): string => JSON.stringify([state.level.drafted && cost, split, text]);
  return [...new Map(pool.map((card) => [likeness(card), card])).values()];
}

/** Telling copies apart costs more than trying a pool up to this size pair by pair. */
const SMALL_POOL = 150;

/** ASM-4, ASM-5 */
export function* assembleEffect(state: State, owner: Side, filter: Filter): Task {
  const { drafted } = state.level;
  const pool = originals(state).filter((card): card is MinionCard => card.type === "minion" && card.text.length > 0);
  const distinct = pool.length > SMALL_POOL ? distinctDonors(state, pool) : pool;
  const bases = sortedNames(
    pool.filter((card) => passes(card, filter) && distinct.some((donor) => isDonor(state, card, donor))),
  );
  if (bases.length === 0) return;

  const baseName = drafted ? randomPick(state, 1, bases)[0] : yield* choose(state, "base", bases);
  if (drafted) log(state, `Drafted ${quote(baseName)}`);
  const base = registered(state, baseName) as MinionCard;

  const donors = sortedNames(pool.filter((card) => isDonor(state, base, card)));
  const donorName = yield* choose(state, "donor", drafted ? randomPick(state, 2, donors) : donors);
  const donor = registered(state, donorName) as MinionCard;
  const half = (yield* choose(state, "half", halvesThatSucceed(base, donor))) as Half;

  createInHand(state, owner, registerAssembled(state, assemble(base, donor, half) as MinionCard), "Created");
}

/** ASM-8 */
export function* discover(state: State, context: Context, filter: Filter): Task {
  const candidates = sortedNames(originals(state).filter((card) => card.type !== "power" && passes(card, filter)));
  if (candidates.length === 0) return;
  context.picked = registered(state, yield* choose(state, "discover", randomPick(state, 3, candidates)));
  createInHand(state, context.source.owner, context.picked, "Created");
}
