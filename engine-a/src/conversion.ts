// Stage 2 of a step (STEP-5, STEP-6).
import { createThing, locate, MAX_THINGS, removeThings, type Thing } from "./grid.js";
import { is, isDenied, type Judgement, judgeOnly, nounsOf } from "./properties.js";
import type { Reading } from "./rules.js";
import { log, type State } from "./state.js";
import { clearMarkers, removeFromPlay } from "./table.js";
import { isNoun, NOUNS, type Noun, offspring } from "./words.js";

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

export function conversion(state: State, reading: Reading): void {
  // Every fate but staying needs a noun after IS.
  if (!reading.rules.some(({ verb, word }) => verb === "IS" && isNoun(word))) return;
  const { grid } = state;
  const judged = judgeOnly(grid, reading, NOUNS);
  const fates = new Map<Noun, Noun[] | undefined>();
  const changes: { thing: Thing; nouns: Noun[] }[] = [];
  let thingsLeft = grid.things.length;
  for (const thing of grid.things) {
    // Without conditions, all things of a kind share one fate.
    if (judged.census || !fates.has(thing.kind)) fates.set(thing.kind, fateOf(judged, thing));
    const nouns = fates.get(thing.kind);
    if (!nouns) continue;
    changes.push({ thing, nouns });
    thingsLeft += nouns.length - 1;
  }
  if (thingsLeft > MAX_THINGS) {
    log(state, "TooComplex");
    return;
  }

  const changed = changes.map(({ thing }) => thing);
  removeThings(grid, changed);
  for (const { thing, nouns } of changes) replace(state, thing, nouns);
  // BODY-5. A minion whose body was a victim of the movement (ORIG-4) stays, and dies in stage 5.
  for (const minion of state.minions.filter(({ body }) => body && changed.includes(body)))
    removeFromPlay(state, minion);
  clearMarkers(state);
}
