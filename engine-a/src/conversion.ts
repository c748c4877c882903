// Stage 2 of a step (STEP-5, STEP-6).
import { createThing, locate, MAX_THINGS, type Thing } from "./grid.js";
import { is, isDenied, type Judgement, judge, nounsOf } from "./properties.js";
import { hasCondition, type Reading } from "./rules.js";
import { log, type State } from "./state.js";
import { clearMarkers, removeFromPlay } from "./table.js";
import { type Form, isNoun, type Noun, offspring } from "./words.js";

/** STEP-5: the nouns that replace a thing, which are none if it vanishes; `undefined` if it stays. */
function fateOf(judged: Judgement, thing: Thing): Noun[] | undefined {
  if (isDenied(judged, thing, thing.kind)) return [];
  if (is(judged, thing, thing.kind)) return undefined;
  const nouns = nounsOf(judged, thing, "IS");
  return nouns.length > 0 ? nouns : undefined;
}

export function conversion(state: State, reading: Reading): void {
  // Every fate but staying needs a noun after IS.
  if (!reading.rules.some(({ verb, word }) => verb === "IS" && isNoun(word))) return;
  const { grid } = state;
  const judged = judge(grid, reading);
  const hasConditions = reading.rules.some((rule) => rule.verb === "IS" && isNoun(rule.word) && hasCondition(rule));
  const fates = new Map<Noun, Noun[] | undefined>();
  const changes = new Map<Thing, Form[]>();
  let thingsLeft = grid.things.size;
  for (const thing of grid.things) {
    // Without conditions, all things of a kind share one fate.
    if (hasConditions || !fates.has(thing.kind)) fates.set(thing.kind, fateOf(judged, thing));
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
  // BODY-5. A minion whose body was a victim of the movement (ORIG-4) stays, and dies in stage 5.
  for (const minion of state.minions.filter(({ body }) => body && changes.has(body))) removeFromPlay(state, minion);
  clearMarkers(state);
}
