// The shape of one card (CARD-1 to CARD-4). It is built twice: for levels with combat, and for the others (COM-1).
import {
  ACTIONS,
  type Card,
  COMBAT_ACTIONS,
  COMBAT_KEYWORDS,
  COMBAT_SELECTOR_NAMES,
  isWellFormed,
  OPS,
  SELECTOR_NAMES,
  STATS,
  TRIGGER_NAMES,
} from "./card.js";
import * as detail from "./detail.js";
import { Invalid } from "./errors.js";
import { orderedCard } from "./field-order.js";
import {
  anyString,
  anything,
  byField,
  byTag,
  fields,
  forbidden,
  listOf,
  matching,
  objectAt,
  oneOf,
  type Shape,
  shortOrLong,
  whole,
  withLatePaths,
  withoutSchema,
} from "./shape.js";
import { WORDS } from "./words.js";

const figure = whole(0, 999);
const triggerName = oneOf(TRIGGER_NAMES);
const keyword = matching(/^[A-Za-z]{1,20}$/, detail.badKeyword);
const stat = oneOf(STATS);
const op = oneOf(OPS);

/** One of the names, or with combat one of the `combatNames`. */
function nameFrom(combat: boolean, names: readonly string[], combatNames: readonly string[]): Shape {
  if (combat) return oneOf([...names, ...combatNames]);
  const known = oneOf(names);
  return (value, path) => {
    if (combatNames.includes(value as string)) throw new Invalid(detail.needsCombat(path, value as string));
    known(value, path);
  };
}

/** SEL-2 to SEL-5. `random` is the shape of a random pick, which may not stand everywhere. */
function selectorWith(combat: boolean, random: Shape): Shape {
  const operand: Shape = (value, path) => shape(value, path);
  const shape = shortOrLong(
    nameFrom(combat, SELECTOR_NAMES, COMBAT_SELECTOR_NAMES),
    byField({
      hasTrigger: fields({ hasTrigger: triggerName }),
      hasKeyword: fields({ hasKeyword: keyword }),
      stat: fields({ stat, op, value: figure }),
      and: fields({ and: listOf(operand, 2, 8) }),
      or: fields({ or: listOf(operand, 2, 8) }),
      minus: fields({ minus: listOf(operand, 2, 2) }),
      neighbours: fields({ neighbours: operand }),
      random,
    }),
  );
  return shape;
}

/** SEL-7 */
function expressionOver(of: Shape): Shape {
  const term = shortOrLong(figure, (value, path) => shape(value, path));
  const shape: Shape = byField({
    count: fields({ count: of }),
    stat: fields({ stat, of }),
    sum: fields({ sum: listOf(term, 2, 8) }),
  });
  return shape;
}

const cardReference = shortOrLong(anyString, fields({ from: oneOf(["discover"]) }));

/** FX-16 */
function casesOf(branch: Shape): Shape {
  return (value, path) => {
    const cases = Object.entries(objectAt(value, path));
    if (cases.length > 8) throw new Invalid(detail.tooManyCases(path));
    for (const [name, effects] of cases) branch(effects, detail.at(path, name));
  };
}

// `byTag` has checked a tag by the time that the other fields are read.
const type = anything;
const kind = anything;

/** FX-4 to FX-16, COM-10, COM-11 */
function effectShape(combat: boolean): Shape {
  const pick = fields({ random: whole(1, 10), of: (value, path) => selector(value, path) });
  const selector: Shape = selectorWith(combat, pick);
  const expression = expressionOver(selector);
  const amount = shortOrLong(whole(1, 999), expression);
  const count = shortOrLong(whole(1, 10), expression);
  const bonus = shortOrLong(figure, expression);
  const withCombat = (name: string, shape: Shape): Shape =>
    combat ? shape : forbidden((path) => detail.needsCombat(detail.at(path, "type"), name));

  /** `repeat` is the shape of a repeat, which may not stand inside another. */
  const effectWith = (repeat: Shape): Shape => {
    const branch = listOf((value, path) => shape(value, path), 0, 8);
    const shape: Shape = byTag("type", {
      dealDamage: fields({ type, target: selector, amount }),
      draw: fields({ type, count }),
      summon: fields({ type, card: cardReference, count }),
      gainArmor: fields({ type, amount }),
      gainAttack: fields({ type, target: selector, amount }),
      destroy: fields({ type, target: selector }),
      buffHand: fields({ type, attack: bonus, health: bonus }),
      buff: fields({ type, target: selector, attack: bonus, health: bonus }),
      heal: fields({ type, target: selector, amount }),
      fullHeal: fields({ type, target: selector }),
      repeat,
      setPower: fields({ type, card: anyString }),
      createCard: fields({ type, card: cardReference, count }),
      swap: fields({ type, target: selector, with: selector }),
      switch: fields({ type, on: selector, cases: casesOf(branch) }, { default: branch }),
      assemble: fields({ type, filter: fields({}, { trigger: triggerName }) }),
      discover: fields({
        type,
        filter: fields({}, { type: oneOf(["minion", "spell"]), trigger: triggerName, cost: figure }),
      }),
      spawnText: fields({ type, word: oneOf(WORDS) }),

      freeze: withCombat("freeze", fields({ type, target: selector })),
      giveKeyword: withCombat("giveKeyword", fields({ type, target: selector, keyword: oneOf(COMBAT_KEYWORDS) })),
      silence: withCombat("silence", fields({ type, target: selector })),
    });
    return shape;
  };

  const repeated = effectWith(forbidden(detail.repeatForbidden));
  return effectWith(fields({ type, times: count, effects: listOf(repeated, 1, 8) }));
}

/** TRIG-2, COM-9 */
function patternShape(combat: boolean, fixedSelector: Shape): Shape {
  const side = shortOrLong(figure, expressionOver(fixedSelector));
  const condition = fields({ left: side, op, right: side });
  const patternFor = (actions: readonly string[]): Shape =>
    fields(
      { action: nameFrom(combat, actions, COMBAT_ACTIONS), timing: anything, subject: fixedSelector },
      { if: condition },
    );
  return byTag("timing", { on: patternFor(ACTIONS), after: patternFor(["play", "cast", "summon"]) });
}

function modifierShape(fixedSelector: Shape): Shape {
  return byTag("type", {
    triggerMultiplier: fields({
      type,
      trigger: triggerName,
      stacking: oneOf(["max", "additive"]),
      factor: whole(2, 4),
    }),
    damageRedirect: fields({ type }),
    stats: fields({ type, target: fixedSelector, attack: figure, health: figure }),
  });
}

function nestsDeeperThan(depth: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (depth === 0) return true;
  if (Array.isArray(value)) {
    for (const member of value) if (nestsDeeperThan(depth - 1, member)) return true;
    return false;
  }
  for (const key in value) if (nestsDeeperThan(depth - 1, value[key as keyof object])) return true;
  return false;
}

/** CARD-3 */
function clauseShape(combat: boolean): Shape {
  const fixedSelector = selectorWith(combat, forbidden(detail.randomForbidden));
  const clauseOfAnyDepth = byTag("kind", {
    keyword: fields({ kind, keyword }),
    trigger: fields({ kind, on: shortOrLong(triggerName, patternShape(combat, fixedSelector)) }),
    effect: fields({ kind, effect: effectShape(combat) }),
    aura: fields({ kind, modifier: modifierShape(fixedSelector) }),
  });
  // The depth comes first: it bounds the recursion of every other shape.
  return (value, path) => {
    if (nestsDeeperThan(16, value)) throw new Invalid(detail.tooDeep(path));
    clauseOfAnyDepth(value, path);
  };
}

function cardShape(combat: boolean): Shape {
  const common = {
    name: matching(/^(?! )\P{Cc}{1,60}(?<! )$/u, detail.badName),
    type,
    cost: figure,
    text: listOf(clauseShape(combat), 0, 16),
    split: whole(0, 16),
  };
  return byTag("type", {
    minion: fields({ ...common, attack: figure, health: whole(1, 999) }),
    spell: fields(common),
    power: fields(common),
  });
}

const plainCard = withLatePaths(cardShape(false));
const combatCard = withLatePaths(cardShape(true));

export function checkCard(value: unknown, path: string, combat: boolean): Card {
  const object: unknown = withoutSchema(value, path);
  (combat ? combatCard : plainCard)(object, path);
  const card = orderedCard(object as Card);
  if (card.split > card.text.length) throw new Invalid(detail.splitPastText(path, card.text.length));
  if (card.type === "minion" && !isWellFormed(card.text)) throw new Invalid(detail.illFormed(path));
  return card;
}
