// Stage 2 of a step (STEP-5, STEP-6).
import { createThing, type Grid, locate, MAX_THINGS, removeThings, type Thing } from "./grid.js";
import { is, isDenied, type Judgement, judgeOnly, nounsOf } from "./properties.js";
import type { Reading } from "./rules.js";
import { log, type State } from "./state.js";
import { clearMarkers, removeFromPlay } from "./table.js";
import { isNoun, type Kinds, NOUNS, type Noun, offspring, only } from "./words.js";

/** STEP-5: the nouns that replace a thing, which are none if it vanishes; `undefined` if it stays. */
function fateOf(judged: Judgement, thing: Thing): Noun[] | undefined {
  if (isDenied(judged, thing, thing.kind)) return [];
  if (is(judged, thing, thing.kind)) return undefined;
  const nouns = nounsOf(judged, thing, "IS");
  return nouns.length > 0 ? nouns : undefined;
}

/** Creates and logs what a removed thing becomes. */
function replace(state: State, thing: Thing, nouns: Noun[]): void {
  let made = "";
  for (const noun of nouns) {
    const { label } = createThing(state.grid, offspring(thing, noun), thing.tile);
    made = made === "" ? label : `${made}+${label}`;
  }
  log(state, made === "" ? `Vanished ${locate(thing)}` : `Converted ${locate(thing)} to ${made}`);
}

interface Change {
  thing: Thing;
  nouns: Noun[];
}

/** The things that do not stay, oldest first. */
function changesOf(grid: Grid, reading: Reading): Change[] {
  const judged = judgeOnly(grid, reading, NOUNS);
  const fates: (Noun[] | undefined)[] = new Array(NOUNS.length);
  let known: Kinds = 0;
  const changes: Change[] = [];
  for (const thing of grid.things) {
    // Without conditions, all things of a kind share one fate.
    const shared = known & ~reading.judgedForNouns;
    if (!(shared & only(thing.kindNumber))) fates[thing.kindNumber] = fateOf(judged, thing);
    known |= only(thing.kindNumber);
    const nouns = fates[thing.kindNumber];
    if (nouns) changes.push({ thing, nouns });
  }
  return changes;
}

export function conversion(state: State, reading: Reading): void {
  // Every fate but staying needs a noun after IS.
  if (!reading.rules.some(({ verb, word }) => verb === "IS" && isNoun(word))) return;
  const { grid } = state;
  const changes = changesOf(grid, reading);
  const thingsLeft = changes.reduce((count, { nouns }) => count + nouns.length - 1, grid.things.length);
  if (thingsLeft > MAX_THINGS) {
    log(state, "TooComplex");
    return;
  }

  const changed = changes.map(({ thing }) => thing);
  if (changed.length > 0) removeThings(grid, changed);
  for (const { thing, nouns } of changes) replace(state, thing, nouns);
  // BODY-5. A minion whose body was a victim of the movement (ORIG-4) stays, and dies in stage 5.
  for (const minion of state.minions.filter(({ body }) => body && changed.includes(body)))
    removeFromPlay(state, minion);
  clearMarkers(state);
}
