import type { Named } from "../cards/definition.js";
import { type ChoiceKind, Entity, Reg } from "../state/layout.js";
import { columns } from "../state/memory.js";
import { Frame, Stack, type Task } from "./tasks.js";

const { reg } = columns;

/** See tasks.ts. Reg.Top is where the next frame goes. */
const stack = new Int32Array(Stack.Frames * Frame.Size);

export const machine = { stack };

/** Returns the new frame. Every field is written, so the stack is a function of the position. */
export function push(task: Task, source: number = Entity.Nobody, subject: number = Entity.Nobody, at = 0): number {
  const frame = reg[Reg.Top];
  reg[Reg.Top] = frame + Frame.Size;
  stack[frame + Frame.Task] = task;
  stack[frame + Frame.Source] = source;
  stack[frame + Frame.Subject] = subject;
  stack[frame + Frame.At] = at;
  stack[frame + Frame.Left] = 0;
  stack[frame + Frame.Card] = Stack.NoCard;
  stack[frame + Frame.Target] = Entity.Nobody;
  stack[frame + Frame.Tile] = 0;
  return frame;
}

export function pop(): void {
  reg[Reg.Top] -= Frame.Size;
}

export function topFrame(): number {
  return reg[Reg.Top] - Frame.Size;
}

export interface Choice {
  readonly kind: ChoiceKind;
  /** Indexes into `labels`. The one that is chosen goes to Reg.Answer. */
  readonly options: readonly number[];
  readonly labels: readonly Named[];
}

/** In the order of ChoiceKind. */
export const CHOICE_KINDS: readonly string[] = ["base", "donor", "half", "discover"];

/** The machine does not run while a choice is open. */
export let choice: Choice | undefined;

export function setChoice(next: Choice | undefined): void {
  choice = next;
}
