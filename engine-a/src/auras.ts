// The Aura Update and its snapshot (AURA-1 to AURA-3), and the Stat Update (AURA-4).
import type { Modifier, TriggerName } from "./card.js";
import { holdsWord } from "./grid.js";
import { textOf } from "./minion-states.js";
import { kindIs, readRules } from "./rules.js";
import { selectFrom } from "./selectors.js";
import { type Character, type Minion, SIDES, type Side, type Snapshot, type State } from "./state.js";

/** Each aura clause of each minion in play, in order of play. */
function auras(state: State): { minion: Minion; modifier: Modifier }[] {
  const found = [];
  for (const minion of state.minions) {
    for (const clause of textOf(minion)) {
      if (clause.kind === "aura") found.push({ minion, modifier: clause.modifier });
    }
  }
  return found;
}

/** BODY-6 */
const DOUBLED_TRIGGERS = [
  { kind: "DEATHRATTLE", trigger: "deathrattle" },
  { kind: "BATTLECRY", trigger: "battlecry" },
] as const;

function addDoubles(state: State, snapshot: Snapshot): void {
  const reading = readRules(state.grid);
  for (const { kind, trigger } of DOUBLED_TRIGGERS) {
    if (!kindIs(reading, kind, "DOUBLE")) continue;
    for (const owner of SIDES) {
      snapshot.multipliers.push({
        owner,
        multiplier: { type: "triggerMultiplier", trigger, stacking: "max", factor: 2 },
      });
    }
  }
}

export function auraUpdate(state: State): void {
  const snapshot: Snapshot = { multipliers: [], redirects: [] };
  for (const { minion, modifier } of auras(state)) {
    if (modifier.type === "triggerMultiplier") snapshot.multipliers.push({ owner: minion.owner, multiplier: modifier });
    if (modifier.type === "damageRedirect") snapshot.redirects.push(minion);
  }
  if (holdsWord(state.grid, "DOUBLE")) addDoubles(state, snapshot);
  state.snapshot = snapshot;
}

/** AURA-2 */
export function activations(state: State, side: Side, name: TriggerName): number {
  let largest = 1;
  let added = 0;
  for (const { owner, multiplier } of state.snapshot.multipliers) {
    if (owner !== side || multiplier.trigger !== name) continue;
    if (multiplier.stacking === "max") largest = Math.max(largest, multiplier.factor);
    else added += multiplier.factor - 1;
  }
  return largest + added;
}

/** AURA-3: who takes a hit that is aimed at `target`. */
export function redirected(state: State, target: Character): Character {
  if (target.type !== "hero") return target;
  return state.snapshot.redirects.find((minion) => minion.owner === target.owner) ?? target;
}

/** AURA-4 */
export function statUpdate(state: State): void {
  const grants = [];
  for (const { minion, modifier } of auras(state)) {
    if (modifier.type === "stats")
      grants.push({ modifier, covered: selectFrom(state.minions, state, { source: minion }, modifier.target) });
  }
  for (const minion of state.minions) {
    const bonus = { attack: 0, health: 0 };
    for (const { modifier, covered } of grants) {
      if (!covered.includes(minion)) continue;
      bonus.attack += modifier.attack;
      bonus.health += modifier.health;
    }
    const rise = bonus.health - minion.bonus.health;
    minion.attack += bonus.attack - minion.bonus.attack;
    minion.fullHealth += rise;
    minion.health = Math.min(minion.health + Math.max(rise, 0), minion.fullHealth);
    minion.bonus = bonus;
  }
}
