// A card is its JSON, as checked by check-card.ts and ordered by field-order.ts. The engine walks it as it stands.
import type { Word } from "./words.js";

export const TRIGGER_NAMES = [
  "battlecry",
  "deathrattle",
  "selfDamaged",
  "friendlyMinionDamaged",
  "anyMinionDamaged",
  "heroDamaged",
  "endOfTurn",
] as const;
export const ACTIONS = [
  "damage",
  "heal",
  "summon",
  "play",
  "cast",
  "death",
  "draw",
  "startOfTurn",
  "endOfTurn",
] as const;
export const SELECTOR_NAMES = [
  "self",
  "allMinions",
  "allOtherMinions",
  "allOtherCharacters",
  "enemyHero",
  "chosen",
  "minions",
  "heroes",
  "characters",
  "friendly",
  "enemy",
  "inPlay",
  "inHand",
  "heroPower",
  "subject",
  "damaged",
  "doomed",
] as const;
/** What only a level with combat knows (COM-3, COM-9). */
export const COMBAT_ACTIONS = ["attack"] as const;
export const COMBAT_SELECTOR_NAMES = ["defender", "frozen"] as const;
/** In the order of a frame (COM-13). */
export const COMBAT_KEYWORDS = ["taunt", "charge", "windfury", "divineShield", "stealth"] as const;
export const STATS = ["cost", "attack", "health"] as const;
export const OPS = ["<", "<=", "=", ">=", ">"] as const;

export type TriggerName = (typeof TRIGGER_NAMES)[number];
export type Action = (typeof ACTIONS | typeof COMBAT_ACTIONS)[number];
export type SelectorName = (typeof SELECTOR_NAMES | typeof COMBAT_SELECTOR_NAMES)[number];
export type CombatKeyword = (typeof COMBAT_KEYWORDS)[number];
export type Stat = (typeof STATS)[number];
export type Op = (typeof OPS)[number];
export type Timing = "on" | "after";

export type Selector =
  | SelectorName
  | { hasTrigger: TriggerName }
  | { hasKeyword: string }
  | { stat: Stat; op: Op; value: number }
  | { and: Selector[] }
  | { or: Selector[] }
  | { minus: [Selector, Selector] }
  | { neighbours: Selector }
  | { random: number; of: Selector };

export type Amount = number | { count: Selector } | { stat: Stat; of: Selector } | { sum: Amount[] };

export interface Condition {
  left: Amount;
  op: Op;
  right: Amount;
}

export interface Pattern {
  action: Action;
  timing: Timing;
  subject: Selector;
  if?: Condition;
}

export type CardReference = string | { from: "discover" };

export interface Filter {
  type?: "minion" | "spell";
  trigger?: TriggerName;
  cost?: number;
}

export type Effect =
  | { type: "dealDamage"; target: Selector; amount: Amount }
  | { type: "draw"; count: Amount }
  | { type: "summon"; card: CardReference; count: Amount }
  | { type: "gainArmor"; amount: Amount }
  | { type: "gainAttack"; target: Selector; amount: Amount }
  | { type: "destroy"; target: Selector }
  | { type: "buffHand"; attack: Amount; health: Amount }
  | { type: "buff"; target: Selector; attack: Amount; health: Amount }
  | { type: "heal"; target: Selector; amount: Amount }
  | { type: "fullHeal"; target: Selector }
  | { type: "repeat"; times: Amount; effects: Effect[] }
  | { type: "setPower"; card: string }
  | { type: "createCard"; card: CardReference; count: Amount }
  | { type: "swap"; target: Selector; with: Selector }
  | { type: "switch"; on: Selector; cases: Record<string, Effect[]>; default?: Effect[] }
  | { type: "assemble"; filter: Filter }
  | { type: "discover"; filter: Filter }
  | { type: "spawnText"; word: Word }
  | { type: "freeze"; target: Selector }
  | { type: "giveKeyword"; target: Selector; keyword: CombatKeyword }
  | { type: "silence"; target: Selector };

export interface Multiplier {
  type: "triggerMultiplier";
  trigger: TriggerName;
  stacking: "max" | "additive";
  factor: number;
}

export type Modifier =
  Multiplier | { type: "damageRedirect" } | { type: "stats"; target: Selector; attack: number; health: number };

export type Clause =
  | { kind: "keyword"; keyword: string }
  | { kind: "trigger"; on: TriggerName | Pattern }
  | { kind: "effect"; effect: Effect }
  | { kind: "aura"; modifier: Modifier };

interface Common {
  name: string;
  cost: number;
  text: Clause[];
  split: number;
}

export type MinionCard = Common & { type: "minion"; attack: number; health: number };
export type Card = MinionCard | (Common & { type: "spell" | "power" });

/** CARD-3: the effects that the trigger at `place` owns. */
export function ownedEffects(text: Clause[], place: number): Effect[] {
  const effects: Effect[] = [];
  for (let next = place + 1; next < text.length; next++) {
    const clause = text[next];
    if (clause.kind !== "effect") break;
    effects.push(clause.effect);
  }
  return effects;
}

/** CARD-4: the effects that no trigger owns, which a spell or a power runs. */
export function unownedEffects(text: Clause[]): Effect[] {
  const effects: Effect[] = [];
  let owned = false;
  for (const clause of text) {
    if (clause.kind !== "effect") owned = clause.kind === "trigger";
    else if (!owned) effects.push(clause.effect);
  }
  return effects;
}

/** CARD-4: an effect follows a trigger or another effect, and a trigger is followed by an effect. */
export function isWellFormed(text: Clause[]): boolean {
  let before: Clause["kind"] | undefined;
  for (const { kind } of text) {
    if (kind === "effect" && before !== "trigger" && before !== "effect") return false;
    if (before === "trigger" && kind !== "effect") return false;
    before = kind;
  }
  return before !== "trigger";
}

export function hasTrigger(text: Clause[], name: TriggerName): boolean {
  return text.some((clause) => clause.kind === "trigger" && clause.on === name);
}

export function keywordsOf(text: Clause[]): string[] {
  const keywords: string[] = [];
  for (const clause of text) if (clause.kind === "keyword") keywords.push(clause.keyword);
  return keywords;
}
