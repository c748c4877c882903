import type { Amount, Effect, Selector } from "./model.js";

/** A selector in English, in parts, so that `and` can join two. */
export interface NounPhrase {
  /** One definite thing, such as "this minion". */
  proper?: string;
  adjectives?: string[];
  noun?: string;
  /** What follows the noun; each as after a singular and after a plural. */
  tails?: [string, string][];
  /** In place of "all": how many are picked at random. */
  picked?: number;
}

/** How a phrase puts the pieces inside it into English. */
export interface Say {
  phrase(selector: Selector): NounPhrase;
  /** Such as "all enemy minions". */
  all(selector: Selector): string;
  /** Such as "an enemy minion", with `noun` where the selector names none. */
  one(selector: Selector, noun?: string): string;
  /** Such as "enemy minions". */
  plural(selector: Selector): string;
  amount(amount: Amount): string;
  /** Such as "Deathrattle". */
  triggerNoun(name: string): string;
  /** In brackets. */
  effects(effects: Effect[]): string;
}

// `never` lets each phrase declare the fields of its own piece.
type ByTerm<T> = Record<string, (piece: never, say: Say) => T>;

/** A mechanic's English, by term. */
export interface Phrases {
  effects?: ByTerm<string>;
  triggers?: ByTerm<string>;
  modifiers?: ByTerm<string>;
  selectors?: ByTerm<NounPhrase>;
  amounts?: ByTerm<string>;
}

/** A card's name, or the picked card, with how many of it. */
export function copiesOf({ card, count }: { card: unknown; count: Amount }, say: Say): string {
  const name = typeof card === "string" ? card : "the discovered card";
  return count === 1 ? name : `${say.amount(count)} copies of ${name}`;
}

export function withArticle(words: string): string {
  return `${/^[aeiou]/i.test(words) ? "an" : "a"} ${words}`;
}

export function keywordText(keyword: string): string {
  return keyword === "divineShield" ? "Divine Shield" : keyword[0].toUpperCase() + keyword.slice(1);
}
