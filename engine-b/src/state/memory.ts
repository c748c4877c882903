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
const attack = column(Float64Array, Entity.Count);
const health = column(Float64Array, Entity.Count);
const fullHealth = column(Float64Array, Entity.Count);
const armor = column(Float64Array, 2);

const reg = column(Int32Array, Reg.Count);
/** A hero's is the complement of its player. */
const id = column(Int32Array, Entity.Count);
/** Reg.Entries when the minion last entered play. */
const enteredAt = column(Int32Array, Entity.Count);
const attackBonus = column(Int32Array, Entity.Count);
const healthBonus = column(Int32Array, Entity.Count);
const fatigue = column(Int32Array, 2);
/** For each Index, a field word of seats. */
const seatsWith = column(Int32Array, Index.Count);

/** The tile that a minion remembers (BODY-1). */
const lastTile = column(Uint16Array, Entity.Count);
/** One bit for each trigger of the minion that is resolving (TRIG-5). */
const resolving = column(Uint16Array, Entity.Count);
/** The aura snapshot (AURA-1): activations by player and trigger name, and who takes the hits on each hero. */
const activations = column(Uint16Array, 2 * TriggerName.Count);
const hitTaker = column(Uint8Array, 2);

const zone = column(Uint8Array, Entity.Count);
const owner = column(Uint8Array, Entity.Count);
const marked = column(Uint8Array, Entity.Count);
/** A set of State bits. Without combat it holds only the keywords of the text. */
const states = column(Uint8Array, Entity.Count);
const attacksMade = column(Uint8Array, Entity.Count);
const seatOf = column(Uint8Array, Entity.Count);
const seated = column(Uint8Array, Seat.Count);
/** Each player's minions and markers, from the left. */
const rows: readonly Uint8Array[] = [column(Uint8Array, Row.Size), column(Uint8Array, Row.Size)];
const rowLength = column(Uint8Array, 2);
const handSize = column(Uint8Array, 2);
const deckSize = column(Uint8Array, 2);

/** How many words of `memory` stand before the things. */
export const TABLE_WORDS: number = Math.ceil(usedBytes / 4);
const things = new Int32Array(buffer, 4 * TABLE_WORDS, THING_ROOM);
const memory = new Int32Array(buffer);

/** The one column that holds references. */
const definition: Definition[] = Array.from({ length: Entity.Count }, () => HERO);

/**
 * Each module unpacks the columns that it needs into consts of its own. V8 compiles the address and length of such an
 * array into the code, but would load and check an imported one at every use. Other shared arrays go the same way.
 */
export const columns = {
  attack,
  health,
  fullHealth,
  armor,
  reg,
  id,
  enteredAt,
  attackBonus,
  healthBonus,
  fatigue,
  seatsWith,
  lastTile,
  resolving,
  activations,
  hitTaker,
  zone,
  owner,
  marked,
  states,
  attacksMade,
  seatOf,
  seated,
  rows,
  rowLength,
  handSize,
  deckSize,
  things,
  memory,
  definition,
};

/** What a level fixes for the whole game. */
export interface Setup {
  /** 0 without a grid. */
  readonly width: number;
  readonly height: number;
  /** Top card first; `deckSize` says how many of the last ones remain. */
  readonly decks: readonly (readonly string[])[];
  readonly asks: boolean;
  readonly drafted: boolean;
  readonly combat: boolean;
  /** Whether the grid moves as in the original game (ORIG-1 to ORIG-6). */
  readonly original: boolean;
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
