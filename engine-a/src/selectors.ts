// Whom a selector covers, and what an amount comes to (SEL-1 to SEL-8).
import {
  type Amount,
  type Condition,
  hasTrigger,
  keywordsOf,
  type Op,
  type Selector,
  type SelectorName,
  type Stat,
  type TriggerName,
} from "./card.js";
import { textOf } from "./minion-states.js";
import { randomPick } from "./random.js";
import {
  type Context,
  type Entity,
  isCharacter,
  isDamaged,
  isDoomed,
  isMinion,
  isMinionInPlay,
  type State,
  standing,
} from "./state.js";

/** SEL-1: in the order of targets. */
export function entities(state: State): Entity[] {
  const [first, second] = state.players;
  const all: Entity[] = [first.hero, second.hero];
  for (const minion of state.minions) all.push(minion);
  for (const { hand } of state.players) for (const held of hand) all.push(held);
  for (const { power } of state.players) if (power) all.push(power);
  return all;
}

/** SEL-2 to SEL-4, COM-9. Only the added subject of TRIG-2 can be in the zone `gone`. */
const NAMED: Record<SelectorName, (entity: Entity, context: Context) => boolean> = {
  self: (entity, { source }) => entity === source && isMinion(entity) && entity.zone !== "hand",
  allMinions: isMinionInPlay,
  allOtherMinions: (entity, { source }) => isMinionInPlay(entity) && entity !== source,
  allOtherCharacters: (entity, { source }) => isCharacter(entity) && entity !== source,
  enemyHero: (entity, { source }) => entity.type === "hero" && entity.owner !== source.owner,
  chosen: (entity, { chosen }) => entity === chosen && isCharacter(entity),
  minions: isMinion,
  heroes: (entity) => entity.type === "hero",
  characters: isCharacter,
  friendly: (entity, { source }) => entity.owner === source.owner,
  enemy: (entity, { source }) => entity.owner !== source.owner,
  inPlay: (entity) => entity.zone === "play",
  inHand: (entity) => entity.zone === "hand",
  heroPower: (entity) => entity.type === "power",
  subject: (entity, { subject }) => entity === subject,
  damaged: isDamaged,
  doomed: isDoomed,
  defender: (entity, { defender }) => entity === defender,
  frozen: (entity) => isMinion(entity) && entity.frozen,
};

const COMPARE: Record<Op, (left: number, right: number) => boolean> = {
  "<": (left, right) => left < right,
  "<=": (left, right) => left <= right,
  "=": (left, right) => left === right,
  ">=": (left, right) => left >= right,
  ">": (left, right) => left > right,
};

/** SEL-4: `undefined` if the entity lacks the stat. */
function statOf(entity: Entity, stat: Stat): number | undefined {
  if (entity.type === "hero") return stat === "health" ? entity.health : undefined;
  if (stat === "cost") return entity.card.cost;
  return isMinion(entity) ? entity[stat] : undefined;
}

/** SEL-4, COM-11 */
function passesHasTrigger(entity: Entity, name: TriggerName): boolean {
  return entity.type !== "hero" && hasTrigger(isMinion(entity) ? textOf(entity) : entity.card.text, name);
}

/** SEL-4, COM-3 */
function passesHasKeyword(entity: Entity, keyword: string): boolean {
  if (entity.type === "hero") return false;
  return (isMinion(entity) ? entity.keywords : keywordsOf(entity.card.text)).includes(keyword);
}

function standsNextToAny(state: State, entity: Entity, others: Entity[]): boolean {
  if (!isMinionInPlay(entity)) return false;
  const row = standing(state.players[entity.owner]);
  const slot = row.indexOf(entity);
  return others.includes(row[slot - 1]) || others.includes(row[slot + 1]);
}

/**
 * What the selector covers of `all`. Every case filters `all`, so the result is distinct and in its order.
 * Only `random` depends on who else is in `all`, so a selector without it may be asked about just a few entities.
 */
export function selectFrom(all: Entity[], state: State, context: Context, selector: Selector): Entity[] {
  return typeof selector === "string" ? selectNamed(all, context, selector) : selectLong(all, state, context, selector);
}

function selectNamed(all: Entity[], context: Context, name: SelectorName): Entity[] {
  const covers = NAMED[name];
  const covered: Entity[] = [];
  for (const entity of all) if (covers(entity, context)) covered.push(entity);
  return covered;
}

/** A selector in its long form, which is an object. */
function selectLong(all: Entity[], state: State, context: Context, selector: Exclude<Selector, string>): Entity[] {
  if ("hasTrigger" in selector) {
    return all.filter((entity) => passesHasTrigger(entity, selector.hasTrigger));
  }
  if ("hasKeyword" in selector) {
    return all.filter((entity) => passesHasKeyword(entity, selector.hasKeyword));
  }
  if ("stat" in selector) {
    return all.filter((entity) => {
      const value = statOf(entity, selector.stat);
      return value !== undefined && COMPARE[selector.op](value, selector.value);
    });
  }

  const read = (operand: Selector): Entity[] => selectFrom(all, state, context, operand);
  if ("and" in selector) {
    const operands = selector.and.map(read);
    return all.filter((entity) => operands.every((covered) => covered.includes(entity)));
  }
  if ("or" in selector) {
    const operands = selector.or.map(read);
    return all.filter((entity) => operands.some((covered) => covered.includes(entity)));
  }
  if ("minus" in selector) {
    const [kept, dropped] = selector.minus.map(read);
    return kept.filter((entity) => !dropped.includes(entity));
  }
  if ("neighbours" in selector) {
    const centres = select(state, context, selector.neighbours);
    return all.filter((entity) => standsNextToAny(state, entity, centres));
  }
  return randomPick(state, selector.random, read(selector.of));
}

export function select(state: State, context: Context, selector: Selector): Entity[] {
  return selectFrom(entities(state), state, context, selector);
}

/** SEL-7 */
function evaluate(state: State, context: Context, amount: Amount): number {
  if (typeof amount === "number") return amount;
  if ("count" in amount) return select(state, context, amount.count).length;
  if ("sum" in amount) return amount.sum.reduce<number>((sum, term) => sum + evaluate(state, context, term), 0);
  const [first] = select(state, context, amount.of);
  return (first && statOf(first, amount.stat)) ?? 0;
}

/** SEL-8: an `amount`, `attack` or `health`, brought into range. */
export function readAmount(state: State, context: Context, amount: Amount): number {
  return Math.min(Math.max(evaluate(state, context, amount), 0), 999);
}

/** SEL-8: a `count` or `times`, brought into range. */
export function readCount(state: State, context: Context, amount: Amount): number {
  return Math.min(readAmount(state, context, amount), 10);
}

/** TRIG-7 */
export function isTrue(state: State, context: Context, { left, op, right }: Condition): boolean {
  return COMPARE[op](evaluate(state, context, left), evaluate(state, context, right));
}
