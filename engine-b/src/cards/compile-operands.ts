import { Cause } from "../input/causes.js";
import { fault, type Key } from "../input/faults.js";
import {
  type Fields,
  type Holder,
  isObject,
  list,
  matching,
  numbered,
  oneOf,
  only,
  type Table,
  table,
  valueAt,
  whole,
} from "../input/fields.js";
import { Limit, State } from "../state/layout.js";
import type { Definition } from "./definition.js";
import { Op, Outcome, Test } from "./ops.js";

// Checks selectors and amounts, and appends their code to a definition, in one walk.

/** In the order of TriggerName. */
export const TRIGGER_NAMES: readonly string[] = [
  "battlecry",
  "deathrattle",
  "selfDamaged",
  "friendlyMinionDamaged",
  "anyMinionDamaged",
  "heroDamaged",
  "endOfTurn",
];
export const TRIGGERS: Table<number> = numbered(TRIGGER_NAMES);

export const COMPARISONS: Table<number> = table({
  "<": Outcome.Less,
  "<=": Outcome.Less | Outcome.Equal,
  "=": Outcome.Equal,
  ">=": Outcome.Greater | Outcome.Equal,
  ">": Outcome.Greater,
});

/** COM-3, in the order of State's bits. */
export const COMBAT_KEYWORDS: readonly string[] = ["taunt", "charge", "windfury", "divineShield", "stealth"];
export const KEYWORD_STATES: Table<State> = new Map(COMBAT_KEYWORDS.map((name, bit) => [name, 1 << bit]));

const STATS = table({ cost: Test.Cost, attack: Test.Attack, health: Test.Health });

const WORD_SELECTORS = table<readonly number[]>({
  self: [Op.Self],
  allMinions: [Op.AllMinions],
  allOtherMinions: [Op.AllOtherMinions],
  allOtherCharacters: [Op.AllOtherCharacters],
  enemyHero: [Op.EnemyHero],
  chosen: [Op.Chosen],
  minions: [Op.Minions],
  heroes: [Op.Heroes],
  characters: [Op.Characters],
  friendly: [Op.Friendly],
  enemy: [Op.Enemy],
  inPlay: [Op.InPlay],
  inHand: [Op.InHand],
  heroPower: [Op.HeroPower],
  subject: [Op.Subject],
  damaged: [Op.Test, Test.Damaged, 0, 0],
  doomed: [Op.Test, Test.Doomed, 0, 0],
  frozen: [Op.Test, Test.HasState, State.Frozen, 0],
  defender: [Op.Defender],
});

const KEYWORD = /^[A-Za-z]{1,20}$/;

export function keyword(fields: Fields, key: string): string {
  return matching(fields, key, KEYWORD, Cause.BadKeyword);
}

/** The operand that stands for a string in the card's code. */
export function addString(card: Definition, text: string): number {
  return card.strings.push(text) - 1;
}

/** Notes a field that needs combat. The registry refuses the card in any other level. */
export function needCombat(card: Definition, holder: Holder, key: Key): void {
  card.combatField ??= { holder, key };
}

export function emit(card: Definition, ops: readonly number[]): void {
  for (const op of ops) card.code.push(op);
}

/** One object form of a selector or an amount. `random` says whether a random pick may stand in it. */
interface Form {
  readonly fields: readonly string[];
  readonly compile: (card: Definition, form: Fields, random: boolean) => void;
}

/** A form is known by its first field, wherever that is written. */
function formTable(forms: readonly Form[]): Table<Form> {
  return new Map(forms.map((form) => [form.fields[0], form]));
}

function compileForm(card: Definition, value: unknown, forms: Table<Form>, random: boolean): boolean {
  if (!isObject(value)) return false;
  for (const key in value) {
    const form = forms.get(key);
    if (form === undefined) continue;
    form.compile(card, only(value, form.fields), random);
    return true;
  }
  return false;
}

/** A list of operands, folded from the left. */
function folded(field: string, op: Op, max: number, compileOperand: typeof compileSelector): Form {
  return {
    fields: [field],
    compile(card, form, random) {
      const operands = list(form, field, 2, max);
      compileOperand(card, operands, 0, random);
      for (let index = 1; index < operands.length; index++) {
        compileOperand(card, operands, index, random);
        card.code.push(op);
      }
    },
  };
}

const SELECTOR_FORMS = formTable([
  folded("and", Op.And, 8, compileSelector),
  folded("or", Op.Or, 8, compileSelector),
  folded("minus", Op.Minus, 2, compileSelector),
  {
    fields: ["hasTrigger"],
    compile: (card, form) => card.code.push(Op.Test, Test.HasTrigger, oneOf(form, "hasTrigger", TRIGGERS), 0),
  },
  {
    fields: ["hasKeyword"],
    compile(card, form) {
      const name = keyword(form, "hasKeyword");
      const state = KEYWORD_STATES.get(name);
      if (state) card.code.push(Op.Test, Test.HasState, state, 0);
      else card.code.push(Op.Test, Test.HasKeyword, addString(card, name), 0);
    },
  },
  {
    fields: ["stat", "op", "value"],
    compile(card, form) {
      const value = whole(form, "value", 0, Limit.Figure);
      card.code.push(Op.Test, oneOf(form, "stat", STATS), value, oneOf(form, "op", COMPARISONS));
    },
  },
  {
    fields: ["neighbours"],
    compile(card, form, random) {
      compileSelector(card, form, "neighbours", random);
      card.code.push(Op.Neighbours);
    },
  },
  {
    fields: ["random", "of"],
    compile(card, form, random) {
      if (!random) throw fault(form, "random", Cause.RandomForbidden);
      compileSelector(card, form, "of", random);
      card.code.push(Op.Random, whole(form, "random", 1, Limit.Count));
    },
  },
]);

const AMOUNT_FORMS = formTable([
  folded("sum", Op.Add, 8, compileExpression),
  {
    fields: ["count"],
    compile(card, form, random) {
      compileSelector(card, form, "count", random);
      card.code.push(Op.Count);
    },
  },
  {
    fields: ["stat", "of"],
    compile(card, form, random) {
      compileSelector(card, form, "of", random);
      card.code.push(Op.StatOf, oneOf(form, "stat", STATS));
    },
  },
]);

export function compileSelector(card: Definition, holder: Holder, key: Key, random: boolean): void {
  const value = valueAt(holder, key);
  if (compileForm(card, value, SELECTOR_FORMS, random)) return;
  const ops = WORD_SELECTORS.get(value);
  if (ops === undefined) throw fault(holder, key, Cause.NotSelector);
  if (value === "frozen" || value === "defender") needCombat(card, holder, key);
  if (value === "defender" && !card.knowsDefender) card.code.push(Op.Nobody);
  else emit(card, ops);
}

/** An amount inside an expression or a condition (SEL-7). */
export function compileExpression(card: Definition, holder: Holder, key: Key, random: boolean): void {
  const value = valueAt(holder, key);
  if (typeof value === "number") card.code.push(Op.Number, whole(holder, key, 0, Limit.Figure));
  else if (!compileForm(card, value, AMOUNT_FORMS, random)) throw fault(holder, key, Cause.NotAmount);
}

/** An effect's own amount: a number in its range, or an expression that is brought into range (SEL-8). */
export function compileAmount(card: Definition, effect: Fields, key: string, min: number, max: number): void {
  if (typeof effect[key] === "number") {
    card.code.push(Op.Number, whole(effect, key, min, max));
  } else {
    compileExpression(card, effect, key, true);
    card.code.push(Op.Clamp, max);
  }
}
