// Stage 2 of a step (STEP-5, STEP-6).
import { createThing, locate, MAX_THINGS, type Thing } from "./grid.js";
import { is, isDenied, nounsOf, offspring, type Reading } from "./rules.js";
import { log, type State } from "./state.js";
import { clearMarkers, disembodied, removeFromPlay } from "./table.js";
import { type Form, isNoun, type Noun } from "./words.js";

/** STEP-5: the nouns that replace a kind, which are none if it vanishes; `undefined` if it stays. */
function fateOf(reading: Reading, kind: Noun): Noun[] | undefined {
  if (isDenied(reading, kind, kind)) return [];
  if (is(reading, kind, kind)) return undefined;
  const nouns = nounsOf(reading, kind, "IS");
  return nouns.length > 0 ? nouns : undefined;
}

export function conversion(state: State, reading: Reading): void {
  // Every fate but staying needs a noun after IS.
  if (!reading.rules.some(({ verb, word }) => verb === "IS" && isNoun(word))) return;
  const { grid } = state;
  const fates = new Map<Noun, Noun[] | undefined>();
  const changes = new Map<Thing, Form[]>();
  let thingsLeft = grid.things.size;
  for (const thing of grid.things) {
    if (!fates.has(thing.kind)) fates.set(thing.kind, fateOf(reading, thing.kind));
    const nouns = fates.get(thing.kind);
    if (!nouns) continue;
    const forms: Form[] = [];
    for (const noun of nouns) forms.push(offspring(thing, noun));
    changes.set(thing, forms);
    thingsLeft += forms.length - 1;
  }
  if (thingsLeft > MAX_THINGS) {
    log(state, "TooComplex");
    return;
  }

  for (const [thing, forms] of changes) {
    grid.things.delete(thing);
    for (const form of forms) createThing(grid, form, thing.tile);
    if (forms.length === 0) log(state, `Vanished ${locate(thing)}`);
    else log(state, `Converted ${locate(thing)} to ${forms.map((form) => form.label).join("+")}`);
  }
  // BODY-5
  for (const minion of disembodied(state)) removeFromPlay(state, minion);
  clearMarkers(state);
}
