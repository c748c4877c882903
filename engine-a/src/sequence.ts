// Sequences, Phases and the death loop (SEQ-1 to SEQ-5), and the commands that are made of them.
import { mark } from "./actions.js";
import { auraUpdate, statUpdate } from "./auras.js";
import { unownedEffects } from "./card.js";
import { runEffects } from "./effects.js";
import { thawAndWake } from "./minion-states.js";
import {
  type Character,
  type HandCard,
  isDoomed,
  log,
  type Minion,
  nameOf,
  newProgress,
  type Power,
  quote,
  type State,
  Stop,
  type Task,
} from "./state.js";
import { clearMarkers, enterPlay, placeOfSlot, removeFromPlay, takePlace, tileOfYou } from "./table.js";
import { after, type Event, fillQueue, on, resolveBatch, resolveQueue } from "./triggers.js";

const MAX_DEATH_PHASES = 64;

/** SEQ-2, numbered as there. */
function* deathLoop(state: State): Task {
  for (;;) {
    heroDeaths(state); // 1
    checkDeathPhaseLimit(state); // 2
    statUpdate(state); // 3
    const removed = deathCreationStep(state); // 4
    auraUpdate(state); // 5
    if (removed.length === 0) return; // 6
    yield* deathPhase(state, removed);
  }
}

function heroDeaths(state: State): void {
  for (const { hero } of state.players) {
    if (hero.dead || !isDoomed(hero)) continue;
    hero.dead = true;
    log(state, `Destroyed ${nameOf(hero)}`);
  }
}

function checkDeathPhaseLimit(state: State): void {
  if (state.minions.some(isDoomed) && state.sequence.deathPhases >= MAX_DEATH_PHASES)
    throw new Stop("Death Phase limit");
}

function deathCreationStep(state: State): Minion[] {
  const doomed = state.minions.filter(isDoomed);
  for (const minion of doomed) {
    removeFromPlay(state, minion);
    log(state, `Destroyed ${nameOf(minion)}`);
  }
  return doomed;
}

function* deathPhase(state: State, removed: Minion[]): Task {
  state.sequence.deathPhases += 1;
  log(state, `DeathPhase ${state.sequence.deathPhases}`);
  const deaths: Event[] = [];
  for (const minion of removed) deaths.push(on("death", minion));
  yield* resolveBatch(state, deaths);
  clearMarkers(state);
}

/** An outermost Phase, followed by the death loop. */
export function* phase(state: State, action: Task): Task {
  yield* action;
  yield* deathLoop(state);
}

/** SEQ-1, SEQ-4 */
export function* sequence(state: State, phases: Task): Task {
  state.sequence = newProgress(state.arrivals);
  auraUpdate(state);
  try {
    yield* phases;
  } catch (stop) {
    if (!(stop instanceof Stop)) throw stop;
    state.stopped ??= stop.reason;
    state.sequence.open = [];
    clearMarkers(state);
    heroDeaths(state);
  }
  const [first, second] = state.players;
  if (first.hero.dead) state.status = second.hero.dead ? "draw" : "lost";
  else if (second.hero.dead) state.status = "won";
}

/** A Sequence of one Phase. */
export function simpleSequence(state: State, action: Task): Task {
  return sequence(state, phase(state, action));
}

/** An action that raises no event, as a Task. */
// biome-ignore lint/correctness/useYield: a Task need not ask for a choice
export function* plainly(action: () => void): Task {
  action();
}

export function destroyMinions(state: State, minions: Minion[]): Task {
  return simpleSequence(
    state,
    plainly(() => mark(minions)),
  );
}

/** SEQ-5: Phases 1 and 3 are skipped, with their death loops, when nobody answers. Returns whether it ran. */
function* phaseIfAnswered(state: State, batch: Event[]): Task<boolean> {
  const queue = fillQueue(state, batch);
  if (queue.length > 0) yield* phase(state, resolveQueue(state, queue));
  return queue.length > 0;
}

function* playPhases(state: State, played: HandCard, chosen: Character | undefined, slot: number | undefined): Task {
  const { hand } = state.players[played.owner];
  hand.splice(hand.indexOf(played), 1);
  if (played.type === "minion") {
    // COM-12: with combat, the Stat Update waits for the `on` Phase, or runs in its place.
    const { combat } = state.level;
    (combat ? takePlace : enterPlay)(state, played, placeOfSlot(state, played.owner, slot), tileOfYou(state));
    const answered = yield* phaseIfAnswered(state, [on("play", played), on("summon", played)]);
    if (combat && !answered) statUpdate(state);
    yield* phase(state, resolveBatch(state, [{ ...on("battlecry", played), chosen }]));
    yield* phaseIfAnswered(state, [after("play", played), after("summon", played)]);
  } else {
    played.zone = "gone";
    log(state, `Cast #${played.id} ${quote(played.card.name)}`);
    yield* phaseIfAnswered(state, [on("cast", played)]);
    yield* phase(state, runEffects(state, { source: played, chosen }, unownedEffects(played.card.text)));
    yield* phaseIfAnswered(state, [after("cast", played)]);
  }
}

/** SEQ-5 */
export function playCard(
  state: State,
  played: HandCard,
  chosen: Character | undefined,
  slot: number | undefined,
): Task {
  return sequence(state, playPhases(state, played, chosen, slot));
}

function* powerPhase(state: State, power: Power, chosen: Character | undefined): Task {
  log(state, `Used ${power.owner} ${quote(power.card.name)}`);
  yield* runEffects(state, { source: power, chosen }, unownedEffects(power.card.text));
}

/** CMD-8 */
export function runPower(state: State, power: Power, chosen: Character | undefined): Task {
  return simpleSequence(state, powerPhase(state, power, chosen));
}

/** CMD-6, COM-5, CMD-7 */
export function* endTurn(state: State): Task {
  yield* simpleSequence(state, resolveBatch(state, [on("endOfTurn", state.players[state.active].hero)]));
  thawAndWake(state);
  state.active = state.active === 0 ? 1 : 0;
  if (state.status !== "playing") return;
  const queue = fillQueue(state, [on("startOfTurn", state.players[state.active].hero)]);
  if (queue.length > 0) yield* simpleSequence(state, resolveQueue(state, queue));
}
