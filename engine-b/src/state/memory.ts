import { type Definition, HERO } from "../cards/definition.js";
import { TriggerName } from "../cards/ops.js";
import { Entity, Index, Limit, Reg, Row, Seat } from "./layout.js";

// The position is one block of memory, cut into the columns below, widest elements first:
//
//   | figures | registers | columns by entity, player and seat | things, oldest first ... |
//
// The things come last, so that a snapshot is the block up to the youngest of them.

/** A hazard's drops are added before its victims are swept out, so the things need twice their limit. */
const THING_ROOM = 2 * Limit.Things;
const buffer = new ArrayBuffer(4096 + 4 * THING_ROOM);
let usedBytes = 0;

interface ColumnType<Column> {
  new (buffer: ArrayBuffer, offset: number, length: number): Column;
  readonly BYTES_PER_ELEMENT: number;
}

function column<Column>(type: ColumnType<Column>, length: number): Column {
  const offset = usedBytes;
  usedBytes += length * type.BYTES_PER_ELEMENT;
  return new type(buffer, offset, length);
}

// Figures can pass 32 bits. One that an entity lacks is NaN, which fails every comparison (SEL-4).
export const attack: Float64Array = column(Float64Array, Entity.Count);
export const health: Float64Array = column(Float64Array, Entity.Count);
export const fullHealth: Float64Array = column(Float64Array, Entity.Count);
export const armor: Float64Array = column(Float64Array, 2);

export const reg: Int32Array = column(Int32Array, Reg.Count);
/** A hero's is the complement of its player. */
export const id: Int32Array = column(Int32Array, Entity.Count);
/** Reg.Entries when the minion last entered play. */
export const enteredAt: Int32Array = column(Int32Array, Entity.Count);
export const attackBonus: Int32Array = column(Int32Array, Entity.Count);
export const healthBonus: Int32Array = column(Int32Array, Entity.Count);
export const fatigue: Int32Array = column(Int32Array, 2);
/** For each Index, a field word of seats. */
export const seatsWith: Int32Array = column(Int32Array, Index.Count);

/** The tile that a minion remembers (BODY-1). */
export const lastTile: Uint16Array = column(Uint16Array, Entity.Count);
/** One bit for each trigger of the minion that is resolving (TRIG-5). */
export const resolving: Uint16Array = column(Uint16Array, Entity.Count);
/** The aura snapshot (AURA-1): activations by player and trigger name, and who takes the hits on each hero. */
export const activations: Uint16Array = column(Uint16Array, 2 * TriggerName.Count);
export const hitTaker: Uint8Array = column(Uint8Array, 2);

export const zone: Uint8Array = column(Uint8Array, Entity.Count);
export const owner: Uint8Array = column(Uint8Array, Entity.Count);
export const marked: Uint8Array = column(Uint8Array, Entity.Count);
export const seatOf: Uint8Array = column(Uint8Array, Entity.Count);
export const seated: Uint8Array = column(Uint8Array, Seat.Count);
/** Each player's minions and markers, from the left. */
export const rows: readonly Uint8Array[] = [column(Uint8Array, Row.Size), column(Uint8Array, Row.Size)];
export const rowLength: Uint8Array = column(Uint8Array, 2);
export const handSize: Uint8Array = column(Uint8Array, 2);
export const deckSize: Uint8Array = column(Uint8Array, 2);

/** How many words of `memory` stand before the things. */
export const TABLE_WORDS: number = Math.ceil(usedBytes / 4);
export const things: Int32Array = new Int32Array(buffer, 4 * TABLE_WORDS, THING_ROOM);
export const memory: Int32Array = new Int32Array(buffer);

/** The one column that holds references. */
export const definition: Definition[] = Array.from({ length: Entity.Count }, () => HERO);

/** What a level fixes for the whole game. */
export interface Setup {
  /** 0 without a grid. */
  readonly width: number;
  readonly height: number;
  /** Top card first; `deckSize` says how many of the last ones remain. */
  readonly decks: readonly (readonly string[])[];
  readonly asks: boolean;
  readonly drafted: boolean;
}

export let setup: Setup;

export function useSetup(next: Setup): void {
  setup = next;
}

/** SEL-6 */
export function advance(): void {
  reg[Reg.Random] = (reg[Reg.Random] * 48271) % 2147483647;
}

/** Advances the random state, and returns the index that it picks in a list of this length. */
export function roll(length: number): number {
  advance();
  return reg[Reg.Random] % length;
}
