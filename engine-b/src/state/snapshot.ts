import type { Definition } from "../cards/definition.js";
import { type Lot, lastLot, moveToLot } from "../cards/registry.js";
import { thingsChanged } from "../grid/things.js";
import { type Choice, choice, machine, setChoice } from "../machine/stack.js";
import { Entity, Reg } from "./layout.js";
import { columns, type Setup, setup, TABLE_WORDS, useSetup } from "./memory.js";

const { stack } = machine;
const { definition, memory, reg } = columns;

/** A whole position. It refers to nothing that changes, so any engine can play on from it. */
export interface Snapshot {
  readonly memory: Int32Array;
  readonly definitions: readonly Definition[];
  readonly setup: Setup;
  readonly lot: Lot;
  readonly pause: { readonly choice: Choice; readonly stack: Int32Array } | undefined;
}

/** Copies are cut from shared slabs, since a buffer of its own would cost a snapshot several times the copying. */
const SLAB_WORDS = 1 << 15;
let slab = new ArrayBuffer(4 * SLAB_WORDS);
let slabUsed = 0;
let inUse = memory;

function copyMemory(words: number): Int32Array {
  if (slabUsed + words > SLAB_WORDS) {
    slab = new ArrayBuffer(4 * SLAB_WORDS);
    slabUsed = 0;
  }
  const copy = new Int32Array(slab, 4 * slabUsed, words);
  slabUsed += words;
  if (inUse.length !== words) inUse = memory.subarray(0, words);
  copy.set(inUse);
  return copy;
}

export function takeSnapshot(): Snapshot {
  return {
    memory: copyMemory(TABLE_WORDS + reg[Reg.Things]),
    definitions: definition.slice(),
    setup,
    lot: lastLot,
    pause: choice && { choice, stack: stack.slice(0, reg[Reg.Top]) },
  };
}

export function restore(snapshot: Snapshot): void {
  memory.set(snapshot.memory);
  for (let entity = 0; entity < Entity.Count; entity++) definition[entity] = snapshot.definitions[entity];
  useSetup(snapshot.setup);
  moveToLot(snapshot.lot);
  setChoice(snapshot.pause?.choice);
  if (snapshot.pause) stack.set(snapshot.pause.stack);
  thingsChanged();
}
