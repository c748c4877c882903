import { highest } from "../state/bits.js";
import { Event, Events, Reg } from "../state/layout.js";
import { columns } from "../state/memory.js";
import { isSilenced } from "../state/table.js";
import { coversSubject } from "./operands.js";
import { push } from "./stack.js";
import { Task } from "./tasks.js";

const { definition, enteredAt, reg, resolving, seated, seatsWith } = columns;

// A queue (TRIG-3) is a run of Entry frames on the stack. Filling one changes nothing else, so it is filled backwards,
// to leave its first entry on top: callers raise the last event of a batch first.

/** Queues the listener's triggers that answer this event. */
export function offer(listener: number, event: Event, subject: number): void {
  if (isSilenced(listener)) return;
  const { triggers } = definition[listener];
  for (let number = triggers.length - 1; number >= 0; number--) {
    const trigger = triggers[number];
    // TRIG-5
    if (trigger.event !== event || resolving[listener] & (1 << number)) continue;
    if (coversSubject(listener, trigger.subjectAt, subject)) push(Task.Entry, listener, subject, number);
  }
}

export function raise(event: Event, subject: number): void {
  for (let rest = seatsWith[event]; rest !== 0; rest ^= 1 << highest(rest)) {
    const listener = seated[highest(rest)];
    // TRIG-4
    if ((1 << event) & Events.Entering && listener === subject) continue;
    if ((1 << event) & Events.After && enteredAt[listener] > reg[Reg.EntriesAtStart]) continue;
    offer(listener, event, subject);
  }
}

/** TRIG-4: the dead minion listens too, at the place that it had in the order of play. */
export function raiseDeath(dead: number): void {
  let rest = seatsWith[Event.Death];
  for (; rest !== 0 && enteredAt[seated[highest(rest)]] > enteredAt[dead]; rest ^= 1 << highest(rest)) {
    offer(seated[highest(rest)], Event.Death, dead);
  }
  offer(dead, Event.Death, dead);
  for (; rest !== 0; rest ^= 1 << highest(rest)) offer(seated[highest(rest)], Event.Death, dead);
}
