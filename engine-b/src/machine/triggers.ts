import { Operand, TriggerName } from "../cards/ops.js";
import { Entity, Event, Limit, Logged, Reg, Zone } from "../state/layout.js";
import { log } from "../state/log.js";
import { columns } from "../state/memory.js";
import { isSilenced } from "../state/table.js";
import { operands, read } from "./operands.js";
import { stop } from "./sequence.js";
import { machine, pop, push } from "./stack.js";
import { Frame, Task } from "./tasks.js";

const { stack } = machine;
const { amounts } = operands;
const { activations, definition, id, owner, reg, resolving, zone } = columns;

function holds(listener: number, conditionAt: number, subject: number): boolean {
  if (conditionAt === Operand.NoCondition) return true;
  read(listener, conditionAt, subject, Entity.Nobody, 0);
  return amounts[0] !== 0;
}

/** TRIG-6, TRIG-7 and COM-11: an entry's turn has come. */
export function startEntry(frame: number): void {
  const listener = stack[frame + Frame.Source];
  const number = stack[frame + Frame.At];
  const trigger = definition[listener].triggers[number];
  const isDropped = zone[listener] === Zone.Hand || isSilenced(listener);
  if (isDropped || !holds(listener, trigger.conditionAt, stack[frame + Frame.Subject])) {
    pop();
    return;
  }
  stack[frame + Frame.Task] = Task.Activation;
  stack[frame + Frame.Left] = activations[owner[listener] * TriggerName.Count + trigger.name];
  resolving[listener] |= 1 << number;
  activate(frame);
}

function activate(frame: number): void {
  // SEQ-3
  if (reg[Reg.Depth] === Limit.Depth) stop("Trigger depth limit");
  else if (reg[Reg.Events] >= Limit.Events) stop("Event limit");
  else openActivation(frame);
}

function openActivation(frame: number): void {
  const listener = stack[frame + Frame.Source];
  const trigger = definition[listener].triggers[stack[frame + Frame.At]];
  log(Logged.Triggered, id[listener], trigger.name, trigger.event);
  reg[Reg.Depth]++;
  const effects = push(Task.Effects, listener, stack[frame + Frame.Subject], trigger.effectsAt);
  if (trigger.event === Event.Battlecry) stack[effects + Frame.Target] = reg[Reg.Chosen];
}

/** The effects of one activation have run. */
export function closeActivation(frame: number): void {
  reg[Reg.Depth]--;
  if (--stack[frame + Frame.Left] > 0) {
    activate(frame);
    return;
  }
  resolving[stack[frame + Frame.Source]] &= ~(1 << stack[frame + Frame.At]);
  pop();
}
