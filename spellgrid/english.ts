import {
  type Amount,
  type Card,
  type Clause,
  type Effect,
  type Node,
  type Selector,
  termOf,
} from "../generators/model.js";
import { keywordText, type NounPhrase, type Phrases, type Say, withArticle } from "../generators/phrases.js";
import { MECHANICS } from "../generators/registry.js";

const TRIGGER_NOUNS: Record<string, string> = {
  battlecry: "Battlecry",
  deathrattle: "Deathrattle",
  selfDamaged: "self-damage effect",
  friendlyMinionDamaged: "friendly-damage effect",
  anyMinionDamaged: "minion-damage effect",
  heroDamaged: "hero-damage effect",
  endOfTurn: "end-of-turn effect",
};
const PLURALS: Record<string, string> = { hero: "heroes", entity: "entities" };

/** A valid card's rules text in English, from the phrases of the mechanics. */
export function cardText({ type, text }: Card): string {
  const sentences: string[] = [];
  for (const [i, clause] of text.entries()) {
    const owned = text.slice(0, i + 1).findLast(({ kind }) => kind !== "effect")?.kind === "trigger";
    const idle = type !== "minion" && (owned || clause.kind === "aura");
    if (!idle) sentences.push(clauseText(clause));
  }
  return sentences.join(" ");
}

function clauseText(clause: Clause): string {
  if (clause.kind === "keyword") return `${keywordText(clause.keyword)}.`;
  if (clause.kind === "trigger") return `${phraseOf("triggers", clause.on)}:`;
  return `${clause.kind === "aura" ? phraseOf("modifiers", clause.modifier) : phraseOf("effects", clause.effect)}.`;
}

type Result<K extends keyof Phrases> = ReturnType<NonNullable<Phrases[K]>[string]>;

function phraseOf<K extends keyof Phrases>(kind: K, piece: string | Node): Result<K> {
  const term = termOf(piece);
  const phrases = MECHANICS.map(({ english }) => english?.[kind]).find((table) => table && Object.hasOwn(table, term));
  if (!phrases) throw new Error(`no mechanic has English for ${JSON.stringify(term)} among its ${kind}`);
  return phrases[term](piece as never, say) as Result<K>;
}

function words({ adjectives = [], noun, tails = [] }: NounPhrase, plural: boolean, usualNoun = "entity"): string {
  const singular = noun ?? usualNoun;
  const head = plural ? (PLURALS[singular] ?? `${singular}s`) : singular;
  return [...adjectives, head, ...tails.map((tail) => tail[Number(plural)])].join(" ");
}

/** The phrase, if it says by itself how many it means. */
function definite(phrase: NounPhrase): string | undefined {
  const { proper, picked, adjectives = [], noun, tails = [] } = phrase;
  if (picked) return picked === 1 ? `a random ${words(phrase, false)}` : `${picked} random ${words(phrase, true)}`;
  return proper && adjectives.length + tails.length + Number(Boolean(noun)) > 0
    ? `${proper} if it is ${withArticle(words(phrase, false))}`
    : proper;
}

const say: Say = {
  phrase: (selector: Selector) => phraseOf("selectors", selector),
  all: (selector) => definite(say.phrase(selector)) ?? `all ${words(say.phrase(selector), true)}`,
  one: (selector, noun) => definite(say.phrase(selector)) ?? withArticle(words(say.phrase(selector), false, noun)),
  plural(selector) {
    const phrase = say.phrase(selector);
    if (phrase.picked) return `entities among ${say.all(selector)}`;
    return `${words(phrase, true)}${phrase.proper ? ` that are ${phrase.proper}` : ""}`;
  },
  amount: (amount: Amount) => (typeof amount === "number" ? String(amount) : `(${phraseOf("amounts", amount)})`),
  triggerNoun: (name) => TRIGGER_NOUNS[name],
  effects: (effects: Effect[]) => `[${effects.map((effect) => phraseOf("effects", effect)).join(". ") || "nothing"}]`,
};
