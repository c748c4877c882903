import type { Definition } from "../cards/definition.js";
import { type Lot, lastLot, moveToLot } from "../cards/registry.js";
import { thingsChanged } from "../grid/things.js";
import { type Choice, choice, setChoice, stack } from "../machine/stack.js";
import { Entity, Reg } from "./layout.js";
import { definition, memory, reg, type Setup, setup, TABLE_WORDS, useSetup } from "./memory.js";

/** A whole position. It refers to nothing that changes, so any engine can play on from it. */
export interface Snapshot {
  readonly memory: Int32Array;
  readonly definitions: readonly Definition[];
  readonly setup: Setup;
  readonly lot: Lot;
  readonly pause: { readonly choice: Choice; readonly stack: Int32Array } | undefined;
}

export function takeSnapshot(): Snapshot {
  return {
    memory: memory.slice(0, TABLE_WORDS + reg[Reg.Things]),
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
