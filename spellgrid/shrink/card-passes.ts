import { type Card, effect, isNode, termOf } from "../../generators/model.js";
import { MECHANICS } from "../../generators/registry.js";
import type { Case, Trace } from "../../harness/core/case.js";
import { type Place, placesIn } from "../../harness/core/json-edits.js";
import { withoutChunks } from "../../harness/core/script-passes.js";
import { levelOf, withLevel } from "./case-edits.js";

/** Shrinking puts this wherever any effect would do, so it says nothing of a cause. */
export const PLAINEST_EFFECT = { type: "gainArmor", amount: 1 };
const SELECTOR_FIELDS = ["target", "with", "of", "subject", "on", "count"];

/** Each card of the case, in the level or in a `define`, with the case that a change to it gives. */
export function* cardsOf(shrunk: Case): Generator<[card: unknown, put: (card: unknown) => Case]> {
  const cards = levelOf(shrunk)?.cards ?? [];
  for (const [i, card] of cards.entries())
    yield [card, (other) => withLevel(shrunk, { cards: cards.with(i, other as Card) })];
  for (const [i, line] of shrunk.script.entries()) {
    const defined = definedBy(line);
    if (defined)
      yield [defined, (other) => ({ ...shrunk, script: shrunk.script.with(i, `define ${JSON.stringify(other)}`) })];
  }
}

export function definedBy(line: string): unknown {
  try {
    return /^\s*define\s/i.test(line) ? JSON.parse(line.trim().slice("define".length)) : undefined;
  } catch {
    return undefined;
  }
}

export function* dropClauses({ case: shrunk }: Trace): Generator<Case> {
  for (const [card, put] of cardsOf(shrunk)) {
    if (!isNode(card) || !Array.isArray(card.text)) continue;
    const { text, split } = card;
    const all = text.map((_, i) => i);
    // A trigger and its one effect can only go together.
    for (const kept of [...withoutChunks(all), ...all.slice(1).map((i) => all.toSpliced(i - 1, 2))]) {
      yield put({ ...card, text: kept.map((i) => text[i]), split: kept.filter((i) => i < Number(split)).length });
    }
  }
}

/** Puts a list of effects from inside an effect, such as a branch of a `switch`, in that effect's place. */
export function* unwrapEffects({ case: shrunk }: Trace): Generator<Case> {
  for (const [card, put] of cardsOf(shrunk)) {
    if (!isNode(card) || !Array.isArray(card.text)) continue;
    for (const [i, clause] of card.text.entries()) {
      for (const { value } of placesIn(clause)) {
        if (!Array.isArray(value) || !value.every((item) => isNode(item) && "type" in item)) continue;
        for (const rounds of [value, [...value, ...value]])
          yield put({ ...card, text: card.text.toSpliced(i, 1, ...rounds.map(effect)) });
      }
    }
  }
}

export function* simplifyCards({ case: shrunk }: Trace): Generator<Case> {
  for (const [card, put] of cardsOf(shrunk)) {
    for (const place of placesIn(card).slice(1))
      for (const simpler of simplerValues(place)) yield put(place.put(simpler));
  }
}

function simplerValues({ value, field, owner }: Place): unknown[] {
  if (typeof value === "number") return [0, 1, 2, 9].filter((n) => n < value);
  const inList = Array.isArray(owner?.[field]) && owner?.[field] !== value;
  const optional =
    field === "if" ||
    field === "default" ||
    (owner !== undefined && !("kind" in owner) && !("type" in owner) && termOf(owner) === "");
  const isTrigger = field === "on" && owner?.kind === "trigger";
  const isEffect = field === "effect" || (inList && isNode(value) && "type" in value);
  return [
    ...((inList && field !== "text") || optional ? [undefined] : []),
    ...(isEffect ? [PLAINEST_EFFECT] : []),
    ...(isNode(value)
      ? MECHANICS.flatMap(({ simpler }) =>
          simpler && Object.hasOwn(simpler, termOf(value)) ? simpler[termOf(value)](value) : [],
        )
      : []),
    ...(isTrigger
      ? ["battlecry", "deathrattle", "selfDamaged"]
      : SELECTOR_FIELDS.includes(field) && !inList
        ? ["self", "enemyHero", "allMinions"]
        : []),
  ];
}
