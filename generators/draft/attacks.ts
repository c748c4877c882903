import { type Clause, keyword, LIMITS, opponentOf } from "../model.js";
import type { Draft } from "./draft.js";
import type { Standing } from "./forecast.js";

/** Writes `attack` commands. */

const CHANCE = { anyAttacker: 0.08, anyDefender: 0.08, atHero: 0.3, again: 0.15, newDefender: 0.5, onAttacker: 0.6 };

function has({ card }: Standing, word: string): boolean {
  return card.text.some((clause) => clause.kind === "keyword" && clause.keyword === word);
}

function mayAttack(minion: Standing): boolean {
  const { attacks = 0, awake, card } = minion;
  return (
    (card.attack ?? 0) > 0 && (awake === true || has(minion, "charge")) && attacks < (has(minion, "windfury") ? 2 : 1)
  );
}

/** Adds an attack by that minion, or by one that probably may attack. Returns false if there is none. */
export function attack(draft: Draft, given?: Standing, wanted?: Standing): boolean {
  const { random, table, now } = draft;
  const own = now.minions.filter(
    (minion) => random.chance(CHANCE.anyAttacker) || (minion.player === now.active && mayAttack(minion)),
  );
  const attacker = given ?? random.pick(own);
  if (!attacker) return false;
  const enemy = opponentOf(now.active);
  const seen = now.minions.filter((minion) => minion.player === enemy && !has(minion, "stealth"));
  const taunts = seen.filter((minion) => has(minion, "taunt"));
  const atHero = taunts.length === 0 && random.chance(CHANCE.atHero);
  const usual = atHero ? undefined : taunts.length > 0 ? random.pick(taunts) : (wanted ?? random.pick(seen));
  const defender = random.chance(CHANCE.anyDefender) ? random.pick([undefined, ...now.minions]) : usual;
  const line = `attack ${table.nameOf(attacker)} ${defender ? table.nameOf(defender) : `hero${enemy}`}`;
  draft.say(line);
  now.minions = now.minions.map((minion) =>
    minion === attacker ? { ...minion, attacks: (minion.attacks ?? 0) + 1 } : minion,
  );
  if (defender) {
    table.wound([defender], attacker.card.attack ?? 0);
    table.wound([attacker], defender.card.attack ?? 0);
  }
  if (has(attacker, "windfury") || random.chance(CHANCE.again)) draft.aside(line);
  return true;
}

/** Brings in a minion that can attack at once, often with an opponent, and attacks. The given text goes on one of the two. */
export function duel(draft: Draft, given: Clause[] = []): void {
  const { random, cards, table, text } = draft;
  const { active } = draft.now;
  const onAttacker = random.chance(CHANCE.onAttacker);
  const fighter = (core: Clause[]): ReturnType<typeof cards.make> =>
    cards.make("minion", text.around(core.slice(0, LIMITS.clauses)), { attack: random.pick([1, 1, 2, 3, 4]) });
  const wantsDefender = random.chance(CHANCE.newDefender) || (given.length > 0 && !onAttacker);
  const defender = wantsDefender ? table.summon(fighter(onAttacker ? [] : given), opponentOf(active)) : undefined;
  attack(draft, table.summon(fighter([keyword("charge"), ...(onAttacker ? given : [])]), active), defender);
}
