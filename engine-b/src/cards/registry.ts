import { Cause } from "../input/causes.js";
import { fault, type Invalid } from "../input/faults.js";
import type { Fields } from "../input/fields.js";
import type { Definition } from "./definition.js";

/** What catalog.ts has worked out about the registered cards. */
interface Shelf {
  catalog: readonly Definition[] | undefined;
  /** For open levels, then for drafted ones. */
  readonly bases: (readonly number[])[];
}

function emptyShelf(): Shelf {
  return { catalog: undefined, bases: [] };
}

/**
 * The lots ever registered form a tree, and the registered cards are one path from its root. So a snapshot holds a
 * single node, and going to another costs only the lots by which the two differ.
 */
export interface Lot {
  readonly parent: Lot | undefined;
  readonly depth: number;
  readonly cards: readonly Definition[];
  /** What each card's name stood for before. */
  readonly replaced: readonly (Definition | undefined)[];
  /** What Assemble makes leaves the catalog as it is, and shares the shelf. */
  readonly shelf: Shelf;
}

export const NO_CARDS: Lot = { parent: undefined, depth: 0, cards: [], replaced: [], shelf: emptyShelf() };

/** Only this file changes it. */
export let registered = new Map<string, Definition>();
export let lastLot: Lot = NO_CARDS;

/** For a name that CARD-5 or the level has vouched for. */
export function cardNamed(name: string): Definition {
  return registered.get(name) as Definition;
}

function enter(lot: Lot): void {
  for (const card of lot.cards) registered.set(card.name, card);
  lastLot = lot;
}

function leaveLastLot(): void {
  const { cards, replaced, parent } = lastLot;
  for (let index = 0; index < cards.length; index++) {
    const earlier = replaced[index];
    if (earlier) registered.set(earlier.name, earlier);
    else registered.delete(cards[index].name);
  }
  lastLot = parent as Lot;
}

export function moveToLot(target: Lot): void {
  if (target.depth === 0) {
    // A Map that is emptied and filled again keeps every earlier case's cards alive until a full collection.
    registered = new Map();
    lastLot = target;
  }
  const wayDown: Lot[] = [];
  let lot = target;
  // Every root stands for no cards, that of another engine too.
  while (lot !== lastLot && lot.depth + lastLot.depth > 0) {
    if (lastLot.depth > lot.depth) {
      leaveLastLot();
    } else {
      wayDown.push(lot);
      lot = lot.parent as Lot;
    }
  }
  while (wayDown.length > 0) enter(wayDown.pop() as Lot);
}

/** Why CARD-5 or COM-1 refuses these compiled cards as the next lot, if it does. */
export function lotFault(cards: readonly Definition[], combat: boolean): Invalid | undefined {
  const lot = new Map<string, Definition>();
  for (const card of cards) {
    if (card.combatField && !combat) return fault(card.combatField.holder, card.combatField.key, Cause.NeedsCombat);
    if (lot.has(card.name)) return fault(card.written as Fields, "name", Cause.NameTwice);
    const earlier = registered.get(card.name);
    if (earlier && earlier.type !== card.type) return fault(card.written as Fields, "type", Cause.TypeChanged);
    lot.set(card.name, card);
  }
  for (const card of cards) {
    for (const { name, types, effect } of card.references) {
      const named = lot.get(name) ?? registered.get(name);
      if (!named) return fault(effect, "card", Cause.UnknownCard);
      if ((named.type & types) === 0) return fault(effect, "card", Cause.WrongType);
    }
  }
  return undefined;
}

/** For cards that `lotFault` has passed, or that Assemble made. */
export function register(cards: readonly Definition[], shelf: Shelf = emptyShelf()): void {
  const replaced = cards.map((card) => registered.get(card.name));
  enter({ parent: lastLot, depth: lastLot.depth + 1, cards, replaced, shelf });
}

export function registerOrThrow(cards: readonly Definition[], combat: boolean): void {
  const invalid = lotFault(cards, combat);
  if (invalid) throw invalid;
  register(cards);
}
