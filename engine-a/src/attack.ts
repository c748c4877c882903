// Who may attack whom, and the Sequence of an attack (COM-6, COM-7).
import { hit } from "./actions.js";
import { refuse } from "./errors.js";
import { has, isKeptAsleep, lose } from "./minion-states.js";
import { phase, sequence } from "./sequence.js";
import { type Character, isDoomed, log, type Minion, nameOf, type State, type Task } from "./state.js";
import { after, type Event, on, resolveBatch } from "./triggers.js";

/** COM-6, in its order, for a minion that has been found. */
export function checkAttacker(state: State, attacker: Minion): void {
  if (attacker.owner !== state.active) refuse("not your minion");
  if (attacker.attack === 0) refuse("no attack");
  if (attacker.frozen) refuse("frozen");
  if (attacker.attacks >= (has(state, attacker, "windfury") ? 2 : 1)) refuse("already attacked");
  if (isKeptAsleep(state, attacker)) refuse("asleep");
}

/** COM-6: for a defender, and for the TARGET of `play` and `power`. */
export function checkVisible(state: State, target: Character): void {
  if (target.owner !== state.active && has(state, target, "stealth")) refuse("stealthed");
}

/** COM-6, in its order, for a character that has been found. */
export function checkDefender(state: State, defender: Character): void {
  const guards = (minion: Minion): boolean =>
    minion.owner === defender.owner && has(state, minion, "taunt") && !has(state, minion, "stealth");
  if (defender.owner === state.active) refuse("not an enemy");
  checkVisible(state, defender);
  if (!has(state, defender, "taunt") && state.minions.some(guards)) refuse("taunt in the way");
}

function canFight(character: Character): boolean {
  return character.zone === "play" && !isDoomed(character) && !(character.type === "hero" && character.dead);
}

function* blows(state: State, attacker: Minion, defender: Character): Task {
  const dealt = attacker.attack;
  const returned = defender.type === "minion" ? defender.attack : 0;
  const hits: Event[] = [];
  if (dealt > 0) hits.push(...hit(state, defender, dealt));
  if (returned > 0) hits.push(...hit(state, attacker, returned));
  yield* resolveBatch(state, hits);
  yield* resolveBatch(state, [{ ...after("attack", attacker), defender }]);
}

/** COM-7, numbered as there. */
function* attackPhases(state: State, attacker: Minion, defender: Character): Task {
  attacker.attacks += 1;
  lose(attacker, "stealth");
  log(state, `Attacked ${nameOf(attacker)} ${nameOf(defender)}`);
  yield* phase(state, resolveBatch(state, [{ ...on("attack", attacker), defender }])); // 1
  if (canFight(attacker) && canFight(defender)) yield* phase(state, blows(state, attacker, defender)); // 2
}

export function attack(state: State, attacker: Minion, defender: Character): Task {
  return sequence(state, attackPhases(state, attacker, defender));
}
