import { WORD_NUMBERS } from "../grid/words.js";
import { Cause } from "../input/causes.js";
import { fault, type Key } from "../input/faults.js";
import {
  type Fields,
  type Holder,
  list,
  object,
  oneOf,
  oneOfOr,
  only,
  string,
  table,
  wholeOr,
} from "../input/fields.js";
import { Limit } from "../state/layout.js";
import { addString, compileAmount, compileSelector, KEYWORD_STATES, needCombat, TRIGGERS } from "./compile-operands.js";
import type { Definition } from "./definition.js";
import { CardType, Op, Operand } from "./ops.js";

/** Checks one field of an effect, and appends its code. */
type FieldCompiler = (card: Definition, effect: Fields, key: string, inRepeat: boolean) => void;

const selector: FieldCompiler = (card, effect, key) => compileSelector(card, effect, key, true);
const amount: FieldCompiler = (card, effect, key) => compileAmount(card, effect, key, 1, Limit.Figure);
const bonus: FieldCompiler = (card, effect, key) => compileAmount(card, effect, key, 0, Limit.Figure);
const count: FieldCompiler = (card, effect, key) => compileAmount(card, effect, key, 1, Limit.Count);
const word: FieldCompiler = (card, effect, key) => card.code.push(oneOf(effect, key, WORD_NUMBERS));
const keyword: FieldCompiler = (card, effect, key) => card.code.push(oneOf(effect, key, KEYWORD_STATES));

function cardName(types: CardType): FieldCompiler {
  return (card, effect, key) => {
    const name = string(effect, key);
    card.references.push({ name, types, effect });
    card.code.push(addString(card, name));
  };
}

const CARD_SOURCES = table({ discover: Operand.Picked });

function cardOrPicked(types: CardType): FieldCompiler {
  const named = cardName(types);
  return (card, effect, key, inRepeat) => {
    if (typeof effect[key] !== "object") named(card, effect, key, inRepeat);
    else card.code.push(oneOf(only(object(effect, key), ["from"]), "from", CARD_SOURCES));
  };
}

/** The trigger names that a filter asks for, as a mask. */
function triggerFilter(filter: Fields): number {
  return filter.trigger === undefined ? 0 : 1 << oneOf(filter, "trigger", TRIGGERS);
}

const assembleFilter: FieldCompiler = (card, effect, key) => {
  card.code.push(triggerFilter(only(object(effect, key), ["trigger"])));
};

const DISCOVERED_TYPES = table<CardType>({ minion: CardType.Minion, spell: CardType.Spell });

const discoverFilter: FieldCompiler = (card, effect, key) => {
  const filter = only(object(effect, key), ["type", "trigger", "cost"]);
  card.code.push(
    triggerFilter(filter),
    oneOfOr(filter, "type", DISCOVERED_TYPES, CardType.ForHand),
    wholeOr(filter, "cost", 0, Limit.Figure, Operand.AnyCost),
  );
};

function compileEffects(card: Definition, effects: readonly unknown[], inRepeat: boolean): void {
  for (let index = 0; index < effects.length; index++) compileEffect(card, effects, index, inRepeat);
}

/** Appends an address that is not known yet, and returns where it stands. */
function addHole(card: Definition): number {
  return card.code.push(0) - 1;
}

const repeated: FieldCompiler = (card, effect, key, inRepeat) => {
  if (inRepeat) throw fault(effect, "type", Cause.NestedRepeat);
  const hole = addHole(card);
  compileEffects(card, list(effect, key, 1, 8), true);
  card.code[hole] = card.code.length;
  card.code.push(Op.Again, hole + 1);
};

/** Compiles `default` too, since every case jumps over it. */
const cases: FieldCompiler = (card, effect, key, inRepeat) => {
  const { code } = card;
  const lists = object(effect, key);
  const names = Object.keys(lists);
  if (names.length > 8) throw fault(effect, key, Cause.TooManyCases);
  // Sorted, so that equal cards have equal addresses, which the key of a paused game holds.
  const exits = names.sort().map((name) => {
    code.push(Op.Case, addString(card, name));
    const nextCase = addHole(card);
    compileEffects(card, list(lists, name, 0, 8), inRepeat);
    code.push(Op.Jump);
    const exit = addHole(card);
    code[nextCase] = code.length;
    return exit;
  });
  code.push(Op.Default);
  if (effect.default !== undefined) compileEffects(card, list(effect, "default", 0, 8), inRepeat);
  for (const exit of exits) code[exit] = code.length;
};

type FieldCompilers = Readonly<Record<string, FieldCompiler>>;

interface EffectForm {
  readonly op: Op;
  readonly fields: readonly string[];
  /** The fields whose code stands before the opcode, in the order of SEL-8; and those after it. */
  readonly operands: readonly [string, FieldCompiler][];
  readonly immediates: readonly [string, FieldCompiler][];
}

function form(op: Op, operands: FieldCompilers, immediates: FieldCompilers = {}, ...others: string[]): EffectForm {
  const fields = ["type", ...Object.keys(operands), ...Object.keys(immediates), ...others];
  return { op, fields, operands: Object.entries(operands), immediates: Object.entries(immediates) };
}

const EFFECTS = table({
  dealDamage: form(Op.DealDamage, { target: selector, amount }),
  draw: form(Op.Draw, { count }),
  summon: form(Op.Summon, { count }, { card: cardOrPicked(CardType.Minion) }),
  gainArmor: form(Op.GainArmor, { amount }),
  gainAttack: form(Op.GainAttack, { target: selector, amount }),
  destroy: form(Op.Destroy, { target: selector }),
  buffHand: form(Op.BuffHand, { attack: bonus, health: bonus }),
  buff: form(Op.Buff, { target: selector, attack: bonus, health: bonus }),
  heal: form(Op.Heal, { target: selector, amount }),
  fullHeal: form(Op.FullHeal, { target: selector }),
  repeat: form(Op.Repeat, { times: count }, { effects: repeated }),
  setPower: form(Op.SetPower, {}, { card: cardName(CardType.Power) }),
  createCard: form(Op.CreateCard, { count }, { card: cardOrPicked(CardType.ForHand) }),
  swap: form(Op.Swap, { target: selector, with: selector }),
  switch: form(Op.Switch, { on: selector }, { cases }, "default"),
  assemble: form(Op.Assemble, {}, { filter: assembleFilter }),
  discover: form(Op.Discover, {}, { filter: discoverFilter }),
  spawnText: form(Op.SpawnText, {}, { word }),
  freeze: form(Op.Freeze, { target: selector }),
  giveKeyword: form(Op.GiveKeyword, { target: selector }, { keyword }),
  silence: form(Op.Silence, { target: selector }),
});

export function compileEffect(card: Definition, holder: Holder, key: Key, inRepeat: boolean): void {
  const effect = object(holder, key);
  const { op, fields, operands, immediates } = oneOf(effect, "type", EFFECTS);
  only(effect, fields);
  if (op === Op.Freeze || op === Op.GiveKeyword || op === Op.Silence) needCombat(card, effect, "type");
  for (const [field, compile] of operands) compile(card, effect, field, inRepeat);
  card.code.push(op);
  for (const [field, compile] of immediates) compile(card, effect, field, inRepeat);
}
