import type { Definition } from "../cards/definition.js";
import { cardNamed } from "../cards/registry.js";
import { highest, lowest } from "../state/bits.js";
import { Entity, Event, Limit, Logged, Seats, State } from "../state/layout.js";
import { log, logNamed } from "../state/log.js";
import { columns, setup } from "../state/memory.js";
import { addToHand, newCard } from "../state/table.js";
import { raise } from "./queue.js";

const { armor, attack, deckSize, fatigue, fullHealth, handSize, health, hitTaker, id, marked, seated, states } =
  columns;

// What effects and commands do to heroes, minions and hands. `seats` is a field word; events are left queued.

/** AURA-3 */
export function takerOfHit(seat: number): number {
  return seat <= Entity.Hero1 ? hitTaker[seat] : seated[seat];
}

/** Returns whether the hit did damage, and so needs a `damage` event. */
export function land(taker: number, amount: number): boolean {
  // COM-8
  if (states[taker] & State.DivineShield && setup.combat) {
    states[taker] &= ~State.DivineShield;
    log(Logged.Shielded, id[taker]);
    return false;
  }
  let absorbed = 0;
  if (taker <= Entity.Hero1) {
    absorbed = Math.min(armor[taker], amount);
    armor[taker] -= absorbed;
  }
  health[taker] -= amount - absorbed;
  log(Logged.Damaged, id[taker], amount);
  return true;
}

/** FX-4 */
export function hit(seats: number, amount: number): void {
  let damaged = 0;
  for (let rest = seats; rest !== 0; rest &= rest - 1) {
    const seat = lowest(rest);
    if (land(takerOfHit(seat), amount)) damaged |= 1 << seat;
  }
  for (; damaged !== 0; damaged ^= 1 << highest(damaged)) raise(Event.Damage, takerOfHit(highest(damaged)));
}

/** FX-11 */
export function heal(seats: number, amount: number): void {
  let healed = 0;
  for (let rest = seats; rest !== 0; rest &= rest - 1) {
    const target = seated[lowest(rest)];
    const restored = Math.min(amount, fullHealth[target] - health[target]);
    if (restored === 0) continue;
    health[target] += restored;
    log(Logged.Healed, id[target], restored);
    healed |= rest & -rest;
  }
  for (; healed !== 0; healed ^= 1 << highest(healed)) raise(Event.Heal, seated[highest(healed)]);
}

/** FX-7 */
export function gainArmor(player: number, amount: number): void {
  armor[player] += amount;
  log(Logged.GainedArmor, player, amount);
}

export function gainAttack(seats: number, amount: number): void {
  for (let rest = seats & Seats.Minions; rest !== 0; rest &= rest - 1) {
    const minion = seated[lowest(rest)];
    attack[minion] += amount;
    log(Logged.GainedAttack, id[minion], amount);
  }
}

/** FX-8 */
export function mark(seats: number): void {
  for (let rest = seats & Seats.Minions; rest !== 0; rest &= rest - 1) marked[seated[lowest(rest)]] = 1;
}

/** FX-9, for minions' seats in the word that starts at `firstSeat`. */
export function buff(seats: number, firstSeat: number, toAttack: number, toHealth: number): void {
  for (let rest = seats; rest !== 0; rest &= rest - 1) {
    const minion = seated[firstSeat + lowest(rest)];
    attack[minion] += toAttack;
    health[minion] += toHealth;
    fullHealth[minion] += toHealth;
    log(Logged.Buffed, id[minion], toAttack, toHealth);
  }
}

/** FX-1. Returns the new card, or nobody if it is burned. */
export function createInHand(player: number, card: Definition, logs: Logged): number {
  if (handSize[player] === Limit.Hand) {
    logNamed(Logged.Burned, card, player);
    return Entity.Nobody;
  }
  const created = newCard(card, player);
  addToHand(created);
  logNamed(logs, card, player, id[created]);
  return created;
}

/** FX-5: one draw. */
export function draw(player: number): void {
  if (deckSize[player] === 0) {
    log(Logged.Fatigue, player, ++fatigue[player]);
    hit(1 << player, fatigue[player]);
    return;
  }
  const deck = setup.decks[player];
  const drawn = createInHand(player, cardNamed(deck[deck.length - deckSize[player]--]), Logged.Drew);
  if (drawn !== Entity.Nobody) raise(Event.Draw, drawn);
}
