import { isTooSleepy } from "../machine/states.js";
import { lowest } from "../state/bits.js";
import { Entity, Index, Reg, State } from "../state/layout.js";
import { columns } from "../state/memory.js";
import type { Refusal } from "./command.js";

const { attack, attacksMade, owner, reg, seated, seatsWith, states } = columns;

// COM-6: the errors of an attack's two arguments, each in order.

export function checkAttacker(attacker: number): Refusal | undefined {
  if (attacker === Entity.Nobody) return "no such target";
  if (attacker <= Entity.Hero1) return "not a minion";
  if (owner[attacker] !== reg[Reg.Active]) return "not your minion";
  if (attack[attacker] === 0) return "no attack";
  if (states[attacker] & State.Frozen) return "frozen";
  if (attacksMade[attacker] >= (states[attacker] & State.Windfury ? 2 : 1)) return "already attacked";
  if (isTooSleepy(attacker)) return "asleep";
  return undefined;
}

/** Whether `stealth` keeps the active player from naming this target. */
export function isHidden(target: number): boolean {
  return (states[target] & State.Stealth) !== 0 && owner[target] !== reg[Reg.Active];
}

function isGuarded(player: number): boolean {
  for (let rest = seatsWith[Index.Side + player]; rest !== 0; rest &= rest - 1) {
    if ((states[seated[lowest(rest)]] & (State.Taunt | State.Stealth)) === State.Taunt) return true;
  }
  return false;
}

export function checkDefender(defender: number): Refusal | undefined {
  if (defender === Entity.Nobody) return "no such target";
  if (owner[defender] === reg[Reg.Active]) return "not an enemy";
  if (isHidden(defender)) return "stealthed";
  if ((states[defender] & State.Taunt) === 0 && isGuarded(owner[defender])) return "taunt in the way";
  return undefined;
}
