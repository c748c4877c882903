import { Entity, Event, Logged, Reg, State, Zone } from "../state/layout.js";
import { log } from "../state/log.js";
import { columns } from "../state/memory.js";
import { isDoomed } from "../state/table.js";
import { land, takerOfHit } from "./actions.js";
import { raise } from "./queue.js";
import { beginPhase, beginSequence } from "./sequence.js";
import { push } from "./stack.js";
import { Task } from "./tasks.js";

const { attack, attacksMade, id, reg, seatOf, states, zone } = columns;

// COM-7: the Sequence of an attack.

export function declareAttack(attacker: number, defender: number): void {
  beginSequence();
  reg[Reg.Attacker] = attacker;
  reg[Reg.Defender] = defender;
  attacksMade[attacker]++;
  states[attacker] &= ~State.Stealth;
  log(Logged.Attacked, id[attacker], id[defender]);
  push(Task.Blows);
  beginPhase();
  raise(Event.Attack, attacker);
}

function canFight(character: number): boolean {
  const isDeadHero = character <= Entity.Hero1 && (reg[Reg.Dead] & (1 << character)) !== 0;
  return zone[character] === Zone.Play && !isDoomed(character) && !isDeadHero;
}

/** The second Phase. If either side cannot fight, its death loop is skipped too. */
export function strikeBlows(): void {
  const attacker = reg[Reg.Attacker];
  const defender = reg[Reg.Defender];
  if (!canFight(attacker) || !canFight(defender)) return;
  beginPhase();
  push(Task.AfterAttack);
  const taker = takerOfHit(seatOf[defender]);
  const isTakerDamaged = attack[attacker] > 0 && land(taker, attack[attacker]);
  // A hero's Attack is NaN, so it does not hit back.
  const isAttackerDamaged = attack[defender] > 0 && land(attacker, attack[defender]);
  if (isAttackerDamaged) raise(Event.Damage, attacker);
  if (isTakerDamaged) raise(Event.Damage, taker);
}

export function afterAttack(): void {
  raise(Event.AfterAttack, reg[Reg.Attacker]);
}
