import { type Definition, HERO } from "../cards/definition.js";
import { CardType } from "../cards/ops.js";
import { Tile } from "../grid/layout.js";
import { countBits, lowest } from "./bits.js";
import { Entity, Index, Limit, Reg, Seat, Seats, State, Zone } from "./layout.js";
import { columns, TABLE_WORDS } from "./memory.js";

const {
  attack,
  attackBonus,
  attacksMade,
  definition,
  enteredAt,
  fullHealth,
  handSize,
  health,
  healthBonus,
  id,
  lastTile,
  marked,
  memory,
  owner,
  reg,
  rowLength,
  rows,
  seated,
  seatOf,
  seatsWith,
  states,
  zone,
} = columns;

// Moves entities between seats, rows and hands, and keeps the indexes of seats true. Nothing here logs or triggers.

export function clearTable(): void {
  memory.fill(0, 0, TABLE_WORDS);
  for (let player = 0; player < 2; player++) {
    // A hero's entity and its seat are both its player's number.
    define(player, HERO, player);
    id[player] = ~player;
    zone[player] = Zone.Play;
    seatOf[player] = player;
    seated[player] = player;
    seatsWith[Index.Side + player] = 1 << player;
  }
}

/** Gives an entity the figures and keywords of its definition, and nothing else. */
export function resetFigures(entity: number): void {
  const card = definition[entity];
  attack[entity] = card.attack;
  health[entity] = card.health;
  fullHealth[entity] = card.health;
  attackBonus[entity] = 0;
  healthBonus[entity] = 0;
  marked[entity] = 0;
  states[entity] = card.states;
  attacksMade[entity] = 0;
  lastTile[entity] = Tile.None;
}

function define(entity: number, card: Definition, player: number): void {
  definition[entity] = card;
  owner[entity] = player;
  resetFigures(entity);
}

/** A new entity, in no zone yet. The Sequence may still read the played card and its target once they are gone. */
export function newEntity(card: Definition, player: number): number {
  let entity: number = Entity.FirstCard;
  while (zone[entity] !== Zone.Gone || entity === reg[Reg.Played] || entity === reg[Reg.Chosen]) entity++;
  define(entity, card, player);
  return entity;
}

export function newCard(card: Definition, player: number): number {
  const entity = newEntity(card, player);
  id[entity] = ++reg[Reg.LastId];
  return entity;
}

export function isDoomed(entity: number): boolean {
  return health[entity] <= 0 || marked[entity] !== 0;
}

export function isSilenced(entity: number): boolean {
  return (states[entity] & State.Silenced) !== 0;
}

/** The seats of both heroes and the minions in play. */
export function characters(): number {
  return seatsWith[Index.Side] | seatsWith[Index.Side + 1];
}

export function minionsInPlay(): number {
  return characters() & Seats.Minions;
}

export function isRowFull(player: number): boolean {
  return countBits(seatsWith[Index.Side + player] & Seats.Minions) === Limit.Row;
}

function takeSeat(entity: number, seat: number): void {
  seated[seat] = entity;
  seatOf[entity] = seat;
}

/** Makes a minion the last in order of play. */
export function joinOrderOfPlay(minion: number): void {
  const seat = Seat.FirstMinion + reg[Reg.Minions]++;
  takeSeat(minion, seat);
  zone[minion] = Zone.Play;
  enteredAt[minion] = ++reg[Reg.Entries];
  seatsWith[Index.Side + owner[minion]] |= 1 << seat;
  for (let rest = definition[minion].indexes; rest !== 0; rest &= rest - 1) seatsWith[lowest(rest)] |= 1 << seat;
}

/** Takes a minion in play off the indexes of listeners and auras. */
export function unindexText(minion: number): void {
  for (let index = 0; index < Index.Side; index++) seatsWith[index] &= ~(1 << seatOf[minion]);
}

export function leaveOrderOfPlay(minion: number, to: Zone): void {
  const older = (1 << seatOf[minion]) - 1;
  const end = Seat.FirstMinion + --reg[Reg.Minions];
  for (let seat = seatOf[minion]; seat < end; seat++) takeSeat(seated[seat + 1], seat);
  for (let index = 0; index < Index.Count; index++) {
    seatsWith[index] = (seatsWith[index] & older) | ((seatsWith[index] >> 1) & ~older);
  }
  zone[minion] = to;
}

/** Counts markers too. */
export function placeInRow(minion: number): number {
  const row = rows[owner[minion]];
  let place = 0;
  while (row[place] !== minion) place++;
  return place;
}

/** A place past the end is the right end. */
export function insertInRow(minion: number, place: number): void {
  const row = rows[owner[minion]];
  let at = rowLength[owner[minion]]++;
  for (; at > place; at--) row[at] = row[at - 1];
  row[at] = minion;
}

export function removeFromRow(minion: number): void {
  const row = rows[owner[minion]];
  const end = --rowLength[owner[minion]];
  for (let at = placeInRow(minion); at < end; at++) row[at] = row[at + 1];
}

export function firstHandSeat(player: number): number {
  return Seat.Hand + player * Seat.PerHand;
}

/** A player's hand seats in the held word, occupied or not. */
export function handSeats(player: number): number {
  return Seats.Hand0 << (player * Seat.PerHand);
}

/** A shift counts modulo 32, so `1 << seat` is also the bit of a seat in the held word. */
export function putInHand(card: number, seat: number): void {
  takeSeat(card, seat);
  zone[card] = Zone.Hand;
  reg[Reg.Held] |= 1 << seat;
  if (definition[card].type === CardType.Minion) reg[Reg.HeldMinions] |= 1 << seat;
}

export function addToHand(card: number): void {
  putInHand(card, firstHandSeat(owner[card]) + handSize[owner[card]]++);
}

export function removeFromHand(card: number): void {
  const end = firstHandSeat(owner[card]) + --handSize[owner[card]];
  for (let seat = seatOf[card]; seat < end; seat++) {
    reg[Reg.HeldMinions] &= ~(1 << seat);
    putInHand(seated[seat + 1], seat);
  }
  reg[Reg.Held] &= ~(1 << end);
  reg[Reg.HeldMinions] &= ~(1 << end);
  zone[card] = Zone.Gone;
}

export function hasPower(player: number): boolean {
  return (reg[Reg.Held] & (Seats.Power0 << player)) !== 0;
}

export function setPower(player: number, power: Definition): void {
  define(Entity.Power + player, power, player);
  takeSeat(Entity.Power + player, Seat.Power + player);
  reg[Reg.Held] |= Seats.Power0 << player;
}
