// A minion's keywords, sleep, Freeze and Silence (COM-3 to COM-5, COM-10, COM-11).
import type { Clause, CombatKeyword } from "./card.js";
import { type Character, log, type Minion, type State } from "./state.js";

/** Whether a keyword's rule holds for a character. Without combat, keywords do nothing (COM-1). */
export function has(state: State, character: Character, keyword: CombatKeyword): boolean {
  return state.level.combat && character.type === "minion" && character.keywords.includes(keyword);
}

export function lose(minion: Minion, keyword: CombatKeyword): void {
  minion.keywords = minion.keywords.filter((other) => other !== keyword);
}

/** COM-11: a silenced minion counts as having no text. */
export function textOf(minion: Minion): Clause[] {
  return minion.silenced ? [] : minion.card.text;
}

/** Whether sleep keeps a minion from attacking. */
export function isKeptAsleep(state: State, minion: Minion): boolean {
  return minion.asleep && !has(state, minion, "charge");
}

/** COM-5, numbered as there. */
export function thawAndWake(state: State): void {
  // 1
  for (const minion of state.minions) {
    if (!minion.frozen || minion.owner !== state.active) continue;
    if (minion.attacks > 0 || isKeptAsleep(state, minion)) continue;
    minion.frozen = false;
    log(state, `Thawed #${minion.id}`);
  }
  // 2
  for (const minion of state.minions) {
    minion.asleep = false;
    minion.attacks = 0;
  }
}

/** COM-10 */
export function freeze(state: State, minion: Minion): void {
  minion.frozen = true;
  log(state, `Froze #${minion.id}`);
}

/** COM-10 */
export function giveKeyword(state: State, minion: Minion, keyword: CombatKeyword): void {
  if (!minion.keywords.includes(keyword)) minion.keywords = [...minion.keywords, keyword];
  log(state, `GainedKeyword #${minion.id} ${keyword}`);
}

/** COM-11 */
export function silence(state: State, minion: Minion): void {
  const fullHealth = minion.card.health + minion.bonus.health;
  minion.silenced = true;
  minion.keywords = [];
  minion.frozen = false;
  minion.attack = minion.card.attack + minion.bonus.attack;
  minion.health = Math.min(minion.health, fullHealth);
  minion.fullHealth = fullHealth;
  log(state, `Silenced #${minion.id}`);
}
