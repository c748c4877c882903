// Filling and resolving a queue (TRIG-1 to TRIG-7, SEQ-3).
import { activations } from "./auras.js";
import { type Action, ownedEffects, type Pattern, type Timing, type TriggerName } from "./card.js";
import { runEffects } from "./effects.js";
import { textOf } from "./minion-states.js";
import { isTrue, selectFrom } from "./selectors.js";
import {
  type Character,
  type Context,
  type Entity,
  isMinion,
  log,
  type Minion,
  type Pair,
  type State,
  Stop,
  type Task,
} from "./state.js";

const MAX_OPEN_ACTIVATIONS = 32;
const MAX_EVENTS = 2000;

/** A Battlecry Phase is an event here, though no pattern can name it. */
export interface Event {
  action: Action | "battlecry";
  timing: Timing;
  subject: Entity;
  /** Only for a Battlecry Phase. */
  chosen?: Character | undefined;
  /** Only for an attack. */
  defender?: Character;
}

export interface Entry extends Pair {
  on: TriggerName | Pattern;
  event: Event;
}

export function on(action: Event["action"], subject: Entity): Event {
  return { action, timing: "on", subject };
}

export function after(action: Action, subject: Entity): Event {
  return { action, timing: "after", subject };
}

/** What a listener's pattern, condition and effects are read with. */
function contextOf(listener: Minion, { subject, chosen, defender }: Event): Context {
  return { source: listener, subject, chosen, defender };
}

/** TRIG-1 */
function answersByName(listener: Minion, name: TriggerName, { action, subject }: Event): boolean {
  switch (name) {
    case "battlecry":
      return action === "battlecry" && subject === listener;
    case "deathrattle":
      return action === "death" && subject === listener;
    case "selfDamaged":
      return action === "damage" && subject === listener;
    case "friendlyMinionDamaged":
      return action === "damage" && isMinion(subject) && subject.owner === listener.owner;
    case "anyMinionDamaged":
      return action === "damage" && isMinion(subject);
    case "heroDamaged":
      return action === "damage" && subject.type === "hero" && subject.owner === listener.owner;
    case "endOfTurn":
      return action === "endOfTurn" && subject.owner === listener.owner;
  }
}

/** TRIG-1, TRIG-2 */
function answers(state: State, listener: Minion, trigger: TriggerName | Pattern, event: Event): boolean {
  if (typeof trigger === "string") return answersByName(listener, trigger, event);
  if (trigger.action !== event.action || trigger.timing !== event.timing) return false;
  return selectFrom([event.subject], state, contextOf(listener, event), trigger.subject).length > 0;
}

/** TRIG-3, TRIG-4: in order of play. */
function listeners(state: State, { action, timing, subject }: Event): Minion[] {
  let heard = state.minions;
  if (action === "death") heard = [...heard, subject as Minion].sort((one, other) => one.arrival - other.arrival);
  if (action === "play" || action === "summon") heard = heard.filter((minion) => minion !== subject);
  if (timing === "after") heard = heard.filter((minion) => minion.arrival <= state.sequence.arrivalsAtStart);
  return heard;
}

/** TRIG-5 */
function isResolving(state: State, minion: Minion, place: number): boolean {
  return state.sequence.open.some((pair) => pair.minion === minion && pair.place === place);
}

/** TRIG-3 */
export function fillQueue(state: State, batch: Event[]): Entry[] {
  const queue: Entry[] = [];
  for (const event of batch) {
    for (const minion of listeners(state, event)) {
      const text = textOf(minion);
      for (let place = 0; place < text.length; place++) {
        const clause = text[place];
        if (
          clause.kind === "trigger" &&
          answers(state, minion, clause.on, event) &&
          !isResolving(state, minion, place)
        ) {
          queue.push({ minion, place, on: clause.on, event });
        }
      }
    }
  }
  return queue;
}

/** TRIG-7, COM-11 */
function isDropped(state: State, { minion, on, event }: Entry): boolean {
  if (minion.zone === "hand" || minion.silenced) return true;
  const condition = typeof on === "string" ? undefined : on.if;
  return condition !== undefined && !isTrue(state, contextOf(minion, event), condition);
}

/** TRIG-6. The limit on open activations also bounds the depth of the call stack. */
function* activate(state: State, entry: Entry): Task {
  const { minion, place, on, event } = entry;
  if (state.sequence.open.length >= MAX_OPEN_ACTIVATIONS) throw new Stop("Trigger depth limit");
  if (state.sequence.events >= MAX_EVENTS) throw new Stop("Event limit");
  log(state, `Triggered #${minion.id} ${typeof on === "string" ? on : `${on.timing} ${on.action}`}`);
  state.sequence.open.push(entry);
  yield* runEffects(state, contextOf(minion, event), ownedEffects(minion.card.text, place));
  state.sequence.open.pop();
}

export function* resolveQueue(state: State, queue: Entry[]): Task {
  for (const entry of queue) {
    if (isDropped(state, entry)) continue;
    const times = typeof entry.on === "string" ? activations(state, entry.minion.owner, entry.on) : 1;
    for (let done = 0; done < times; done++) yield* activate(state, entry);
  }
}

export function* resolveBatch(state: State, batch: Event[]): Task {
  const queue = fillQueue(state, batch);
  if (queue.length > 0) yield* resolveQueue(state, queue);
}
