import { lowest } from "../state/bits.js";
import { Logged, Reg, Seats, State } from "../state/layout.js";
import { log } from "../state/log.js";
import { columns } from "../state/memory.js";
import { minionsInPlay, unindexText } from "../state/table.js";

const {
  attack,
  attackBonus,
  attacksMade,
  definition,
  fullHealth,
  health,
  healthBonus,
  id,
  owner,
  reg,
  seated,
  states,
} = columns;

// What changes a minion's keywords, Freeze, Silence and sleep. `seats` is a field word.

/** COM-10 */
export function giveState(seats: number, state: State, logs: Logged): void {
  for (let rest = seats & Seats.Minions; rest !== 0; rest &= rest - 1) {
    const minion = seated[lowest(rest)];
    states[minion] |= state;
    log(logs, id[minion], state);
  }
}

/** COM-11 */
export function silence(seats: number): void {
  for (let rest = seats & Seats.Minions; rest !== 0; rest &= rest - 1) {
    const minion = seated[lowest(rest)];
    states[minion] = (states[minion] & State.Asleep) | State.Silenced;
    unindexText(minion);
    attack[minion] = definition[minion].attack + attackBonus[minion];
    fullHealth[minion] = definition[minion].health + healthBonus[minion];
    health[minion] = Math.min(health[minion], fullHealth[minion]);
    log(Logged.Silenced, id[minion]);
  }
}

/** Asleep, and without `charge`. */
export function isTooSleepy(minion: number): boolean {
  return (states[minion] & (State.Asleep | State.Charge)) === State.Asleep;
}

/** COM-5 */
export function thawAndWake(): void {
  for (let rest = minionsInPlay(); rest !== 0; rest &= rest - 1) {
    const minion = seated[lowest(rest)];
    const missedAttack = owner[minion] === reg[Reg.Active] && attacksMade[minion] === 0 && !isTooSleepy(minion);
    if (states[minion] & State.Frozen && missedAttack) {
      states[minion] &= ~State.Frozen;
      log(Logged.Thawed, id[minion]);
    }
    states[minion] &= ~State.Asleep;
    attacksMade[minion] = 0;
  }
}
