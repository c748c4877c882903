// The registered cards, and what a lot must satisfy to join them (CARD-5).
import type { Card, Effect } from "./card.js";
import { checkCard } from "./check-card.js";
import * as detail from "./detail.js";
import { Invalid } from "./errors.js";

export type Cards = ReadonlyMap<string, Card>;

/** The stock cards, and for a level with `combat` the combat cards too (COM-2). */
export type Stock = (combat: boolean) => Cards;

/** A card that is not checked yet, and where it came from. */
export interface Offer {
  value: unknown;
  path: string;
}

export const FOR_A_HAND = ["minion", "spell"] as const;

/** Checks that `card`, which was looked up as `name`, exists and has one of the types. */
export function checkNamed(card: Card | undefined, name: string, types: readonly Card["type"][], path: string): Card {
  if (!card) throw new Invalid(detail.unknownCard(path, name));
  if (!types.includes(card.type)) throw new Invalid(detail.wrongType(path, name, card.type, types));
  return card;
}

const NAMED_TYPES = { summon: ["minion"], createCard: FOR_A_HAND, setPower: ["power"] } as const;

/** Checks the card that an effect names, and those that the effects inside it name. */
function checkReferences(effect: Effect, path: string, find: (name: string) => Card | undefined): void {
  if (effect.type === "repeat") {
    for (const inner of effect.effects) checkReferences(inner, path, find);
  } else if (effect.type === "switch") {
    for (const branch of [...Object.values(effect.cases), effect.default ?? []]) {
      for (const inner of branch) checkReferences(inner, path, find);
    }
  } else if ("card" in effect && typeof effect.card === "string") {
    checkNamed(find(effect.card), effect.card, NAMED_TYPES[effect.type], path);
  }
}

/** Returns the lot's cards by name, or throws `Invalid`. It registers nothing. */
export function checkLot(offers: Offer[], registered: Cards, combat: boolean): Cards {
  const checked = offers.map(({ value, path }) => ({ card: checkCard(value, path, combat), path }));
  const lot = new Map<string, Card>();
  for (const { card, path } of checked) {
    if (lot.has(card.name)) throw new Invalid(detail.nameTwice(path, card.name));
    const earlier = registered.get(card.name);
    if (earlier && earlier.type !== card.type) throw new Invalid(detail.typeChanged(path, card.name, earlier.type));
    lot.set(card.name, card);
  }
  const find = (name: string): Card | undefined => lot.get(name) ?? registered.get(name);
  for (const { card, path } of checked) {
    card.text.forEach((clause, place) => {
      if (clause.kind === "effect") checkReferences(clause.effect, detail.clauseOf(path, place), find);
    });
  }
  return lot;
}
