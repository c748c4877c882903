import { TriggerName } from "../cards/ops.js";
import { Word } from "../grid/layout.js";
import { isDouble, readRules } from "../grid/rules.js";
import { lowest } from "../state/bits.js";
import { Entity, Index, Reg, Seat, Seats } from "../state/layout.js";
import { columns } from "../state/memory.js";
import { operands, read } from "./operands.js";

const { fieldSeats } = operands;
const {
  activations,
  attack,
  attackBonus,
  definition,
  fullHealth,
  health,
  healthBonus,
  hitTaker,
  reg,
  seated,
  seatsWith,
} = columns;

function applyMultipliers(player: number, additive: boolean): void {
  for (let rest = seatsWith[Index.Multiplier] & seatsWith[Index.Side + player]; rest !== 0; rest &= rest - 1) {
    for (const multiplier of definition[seated[lowest(rest)]].multipliers) {
      if (multiplier.additive !== additive) continue;
      const at = player * TriggerName.Count + multiplier.trigger;
      activations[at] = additive
        ? activations[at] + multiplier.factor - 1
        : Math.max(activations[at], multiplier.factor);
    }
  }
}

/** AURA-1 to AURA-3, and BODY-6. */
export function auraUpdate(): void {
  readRules();
  for (let player = 0; player < 2; player++) {
    const first = player * TriggerName.Count;
    for (let name = 0; name < TriggerName.Count; name++) activations[first + name] = 1;
    if (isDouble(Word.Battlecry)) activations[first + TriggerName.Battlecry] = 2;
    if (isDouble(Word.Deathrattle)) activations[first + TriggerName.Deathrattle] = 2;
    applyMultipliers(player, false);
    applyMultipliers(player, true);
    const redirecting = seatsWith[Index.Redirect] & seatsWith[Index.Side + player];
    hitTaker[player] = redirecting === 0 ? player : seated[lowest(redirecting)];
  }
}

// The new bonuses, by seat. They are 0 between two Stat Updates.
const newAttackBonus = new Int32Array(Seat.Added);
const newHealthBonus = new Int32Array(Seat.Added);

function addBonuses(source: number, auraAt: number): void {
  const { code } = definition[source];
  const end = read(source, auraAt, Entity.Nobody, Entity.Nobody, 0);
  for (let rest = fieldSeats[0] & Seats.Minions; rest !== 0; rest &= rest - 1) {
    newAttackBonus[lowest(rest)] += code[end + 1];
    newHealthBonus[lowest(rest)] += code[end + 2];
  }
}

function setBonus(minion: number, toAttack: number, toHealth: number): void {
  const rise = toHealth - healthBonus[minion];
  attack[minion] += toAttack - attackBonus[minion];
  fullHealth[minion] += rise;
  health[minion] = Math.min(health[minion] + Math.max(rise, 0), fullHealth[minion]);
  attackBonus[minion] = toAttack;
  healthBonus[minion] = toHealth;
}

/** AURA-4 */
export function statUpdate(): void {
  for (let rest = seatsWith[Index.StatsAura]; rest !== 0; rest &= rest - 1) {
    const source = seated[lowest(rest)];
    for (const auraAt of definition[source].statsAuras) addBonuses(source, auraAt);
  }
  const end = Seat.FirstMinion + reg[Reg.Minions];
  for (let seat: number = Seat.FirstMinion; seat < end; seat++) {
    setBonus(seated[seat], newAttackBonus[seat], newHealthBonus[seat]);
    newAttackBonus[seat] = 0;
    newHealthBonus[seat] = 0;
  }
}
