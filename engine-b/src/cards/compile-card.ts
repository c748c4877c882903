import { Cause } from "../input/causes.js";
import { fault, type Key } from "../input/faults.js";
import { type Fields, type Holder, list, matching, object, oneOf, only, table, whole } from "../input/fields.js";
import { Event, Index, Limit } from "../state/layout.js";
import { compileEffect } from "./compile-effects.js";
import {
  COMPARISONS,
  compileExpression,
  compileSelector,
  emit,
  KEYWORD_STATES,
  keyword,
  needCombat,
  TRIGGERS,
} from "./compile-operands.js";
import { Definition } from "./definition.js";
import { CardType, Op, Operand, TriggerName } from "./ops.js";

/** TRIG-1 as patterns, in the order of TriggerName. */
const NAMED_TRIGGERS: readonly { event: Event; subject: readonly Op[] }[] = [
  { event: Event.Battlecry, subject: [Op.Self] },
  { event: Event.Death, subject: [Op.Self] },
  { event: Event.Damage, subject: [Op.Self] },
  { event: Event.Damage, subject: [Op.Friendly, Op.AllMinions, Op.And] },
  { event: Event.Damage, subject: [Op.AllMinions] },
  { event: Event.Damage, subject: [Op.Friendly, Op.Heroes, Op.And] },
  { event: Event.EndOfTurn, subject: [Op.Friendly] },
];

/** The event of each action when its timing is `on`, then `after`. */
export const ACTIONS: Readonly<Record<string, readonly Event[]>> = {
  damage: [Event.Damage],
  heal: [Event.Heal],
  summon: [Event.Summon, Event.AfterSummon],
  play: [Event.Play, Event.AfterPlay],
  cast: [Event.Cast, Event.AfterCast],
  death: [Event.Death],
  draw: [Event.Draw],
  startOfTurn: [Event.StartOfTurn],
  endOfTurn: [Event.EndOfTurn],
  attack: [Event.Attack, Event.AfterAttack],
};
const ACTION_EVENTS = table(ACTIONS);
const TIMINGS = table({ on: 0, after: 1 });

function addTrigger(card: Definition, event: Event, name: TriggerName, subjectAt: number, conditionAt: number): void {
  card.triggers.push({ event, name, subjectAt, conditionAt, effectsAt: card.code.push(Op.End) });
  card.indexes |= 1 << event;
  card.triggerNames |= 1 << name;
}

function compilePattern(card: Definition, pattern: Fields): void {
  const event = oneOf(pattern, "action", ACTION_EVENTS)[oneOf(pattern, "timing", TIMINGS)];
  if (event === undefined) throw fault(pattern, "timing", Cause.NoAfterTiming);
  card.knowsDefender = pattern.action === "attack";
  if (card.knowsDefender) needCombat(card, pattern, "action");
  const subjectAt = card.code.length;
  compileSelector(card, pattern, "subject", false);
  let conditionAt: number = Operand.NoCondition;
  if (pattern.if !== undefined) {
    const condition = only(object(pattern, "if"), ["left", "op", "right"]);
    conditionAt = card.code.push(Op.End);
    compileExpression(card, condition, "left", false);
    compileExpression(card, condition, "right", false);
    card.code.push(Op.Compare, oneOf(condition, "op", COMPARISONS));
  }
  addTrigger(card, event, TriggerName.Pattern, subjectAt, conditionAt);
}

function compileTrigger(card: Definition, clause: Fields): void {
  if (typeof clause.on === "object") {
    compilePattern(card, only(object(clause, "on"), ["action", "timing", "subject", "if"]));
    return;
  }
  const name = oneOf(clause, "on", TRIGGERS);
  const subjectAt = card.code.length;
  emit(card, NAMED_TRIGGERS[name].subject);
  addTrigger(card, NAMED_TRIGGERS[name].event, name, subjectAt, Operand.NoCondition);
}

interface Form {
  readonly fields: readonly string[];
  readonly compile: (card: Definition, form: Fields) => void;
}

const IS_ADDITIVE = table({ max: false, additive: true });

const MODIFIERS = table<Form>({
  triggerMultiplier: {
    fields: ["type", "trigger", "stacking", "factor"],
    compile(card, modifier) {
      card.multipliers.push({
        trigger: oneOf(modifier, "trigger", TRIGGERS),
        additive: oneOf(modifier, "stacking", IS_ADDITIVE),
        factor: whole(modifier, "factor", 2, 4),
      });
      card.indexes |= 1 << Index.Multiplier;
    },
  },
  damageRedirect: {
    fields: ["type"],
    compile(card) {
      card.indexes |= 1 << Index.Redirect;
    },
  },
  stats: {
    fields: ["type", "target", "attack", "health"],
    compile(card, modifier) {
      card.statsAuras.push(card.code.length);
      compileSelector(card, modifier, "target", false);
      card.code.push(Op.End, whole(modifier, "attack", 0, Limit.Figure), whole(modifier, "health", 0, Limit.Figure));
      card.indexes |= 1 << Index.StatsAura;
    },
  },
});

function compileAura(card: Definition, clause: Fields): void {
  const modifier = object(clause, "modifier");
  const { fields, compile } = oneOf(modifier, "type", MODIFIERS);
  compile(card, only(modifier, fields));
}

function compileKeyword(card: Definition, clause: Fields): void {
  const name = keyword(clause, "keyword");
  const state = KEYWORD_STATES.get(name);
  if (state) card.states |= state;
  else card.keywords.push(name);
}

const CLAUSES = table<Form>({
  keyword: { fields: ["kind", "keyword"], compile: compileKeyword },
  trigger: { fields: ["kind", "on"], compile: compileTrigger },
  effect: { fields: ["kind", "effect"], compile: (card, clause) => compileEffect(card, clause, "effect", false) },
  aura: { fields: ["kind", "modifier"], compile: compileAura },
});

function nestsWithin(value: unknown, depth: number): boolean {
  if (typeof value !== "object") return true;
  if (depth === 0) return false;
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) if (!nestsWithin(value[index], depth - 1)) return false;
    return true;
  }
  for (const key in value) {
    // Most fields are strings or numbers, and skipping them here saves a call each.
    const field = (value as Fields)[key];
    if (typeof field === "object" && !nestsWithin(field, depth - 1)) return false;
  }
  return true;
}

/** Fills a new definition's tables from its text. */
export function compileText(card: Definition): Definition {
  const { text, code } = card;
  const isMinion = card.type === CardType.Minion;
  let owned = false;
  for (let index = 0; index < text.length; index++) {
    const clause = object(text, index);
    if (!nestsWithin(clause, 16)) throw fault(text, index, Cause.TooDeep);
    const { fields, compile } = oneOf(clause, "kind", CLAUSES);
    const isEffect = clause.kind === "effect";
    if (!isEffect) {
      owned = clause.kind === "trigger";
      card.knowsDefender = false;
    }
    const start = code.length;
    compile(card, only(clause, fields));
    // CARD-4
    if (!isMinion) {
      if (owned || !isEffect) code.length = start;
    } else if (!owned) {
      if (isEffect) throw fault(text, index, Cause.EffectUnowned);
    } else if (text[index + 1]?.kind !== "effect") {
      if (!isEffect) throw fault(text, index, Cause.TriggerEmpty);
      code.push(Op.End);
    }
  }
  code.push(Op.End);
  return card;
}

const TYPES = table<CardType>({ minion: CardType.Minion, spell: CardType.Spell, power: CardType.Power });
const CARD_FIELDS = ["name", "type", "cost", "text", "split", "$schema"];
const MINION_FIELDS = [...CARD_FIELDS, "attack", "health"];
const NAME = /^(?! )\P{Cc}{1,60}(?<! )$/u;

/** CARD-1 to CARD-4. What depends on the other cards is left to the registry. */
function compileCard(holder: Holder, key: Key): Definition {
  const card = object(holder, key);
  const type = oneOf(card, "type", TYPES);
  const isMinion = type === CardType.Minion;
  only(card, isMinion ? MINION_FIELDS : CARD_FIELDS);
  const text = list(card, "text", 0, 16) as readonly Fields[];
  return compileText(
    new Definition(
      matching(card, "name", NAME, Cause.BadName),
      type,
      whole(card, "cost", 0, Limit.Figure),
      isMinion ? whole(card, "attack", 0, Limit.Figure) : NaN,
      isMinion ? whole(card, "health", 1, Limit.Figure) : NaN,
      whole(card, "split", 0, text.length),
      text,
      card,
    ),
  );
}

export function compileCards(cards: readonly unknown[]): Definition[] {
  const definitions: Definition[] = [];
  for (let index = 0; index < cards.length; index++) definitions.push(compileCard(cards, index));
  return definitions;
}
