import type { Definition } from "../cards/definition.js";
import { CardType } from "../cards/ops.js";
import { addBody, removeBody } from "../grid/bodies.js";
import { Entity, Event, Logged, Reg, Row, Seats, State, Zone } from "../state/layout.js";
import { log, logNamed } from "../state/log.js";
import { columns, setup } from "../state/memory.js";
import {
  handSeats,
  insertInRow,
  isRowFull,
  joinOrderOfPlay,
  leaveOrderOfPlay,
  newCard,
  placeInRow,
  putInHand,
  removeFromRow,
  resetFigures,
} from "../state/table.js";
import { auraUpdate, statUpdate } from "./auras.js";
import { firstOf } from "./operands.js";
import { raise } from "./queue.js";
import { machine, pop, push } from "./stack.js";
import { Frame, Task } from "./tasks.js";

const { stack } = machine;
const { definition, id, lastTile, owner, reg, seatOf, states, zone } = columns;

/** SEQ-6, without the Stat Update, which may have to wait (COM-12). */
export function enterPlay(minion: number, place: number, tile: number): void {
  insertInRow(minion, place);
  joinOrderOfPlay(minion);
  addBody(minion, tile);
  logNamed(Logged.Summoned, definition[minion], id[minion]);
  if (setup.combat) states[minion] |= State.Asleep;
}

/** FX-6: a minion enters play without being played. */
export function summon(minion: number, place: number, tile: number): void {
  enterPlay(minion, place, tile);
  statUpdate();
  auraUpdate();
  push(Task.AfterSummon, Entity.Nobody, minion);
  raise(Event.Summon, minion);
}

/** SEQ-7. A spell, a power and a minion in a hand are in no row. */
function placeBeside(anchor: number): number {
  if (zone[anchor] === Zone.Marker) return placeInRow(anchor);
  return zone[anchor] === Zone.Play ? placeInRow(anchor) + 1 : Row.Size;
}

/** The next token of a Summon frame. No row gets shorter inside an effect, so a full one ends it. */
export function summonToken(frame: number, card: Definition): void {
  const source = stack[frame + Frame.Source];
  if (stack[frame + Frame.Left]-- === 0 || isRowFull(owner[source])) {
    pop();
    return;
  }
  const anchor = stack[frame + Frame.Target];
  const token = newCard(card, owner[source]);
  if (definition[source].type === CardType.Minion && zone[source] !== Zone.Marker) stack[frame + Frame.Target] = token;
  summon(token, placeBeside(anchor), stack[frame + Frame.Tile]);
}

/** FX-15, for the field word of `target` and the held word of `with`. */
export function swap(targetSeats: number, withSeats: number): void {
  const leaving = firstOf(targetSeats & Seats.Minions, 0);
  const entering = firstOf(0, withSeats & reg[Reg.HeldMinions] & handSeats(owner[leaving]));
  if (leaving === Entity.Nobody || entering === Entity.Nobody) return;
  log(Logged.Swapped, id[leaving], id[entering]);
  const place = placeInRow(leaving);
  removeBody(leaving);
  const tile = lastTile[leaving];
  removeFromRow(leaving);
  leaveOrderOfPlay(leaving, Zone.Hand);
  resetFigures(leaving);
  putInHand(leaving, seatOf[entering]);
  summon(entering, place, tile);
}
