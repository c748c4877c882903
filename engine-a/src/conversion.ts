// Stage 2 of a step (STEP-5, STEP-6).
import { createThing, locate, MAX_THINGS, type Thing } from "./grid.js";
import { is, isDenied, offspring, type Reading } from "./rules.js";
import { log, type State } from "./state.js";
import { clearMarkers, disembodied, removeFromPlay } from "./table.js";
import type { Form } from "./words.js";

/** STEP-5: what replaces a thing, which is nothing if it vanishes; `undefined` if it stays. */
function replacements(reading: Reading, thing: Thing): Form[] | undefined {
  if (isDenied(reading, thing.kind, thing.kind)) return [];
  if (is(reading, thing.kind, thing.kind)) return undefined;
  const forms = offspring(reading, thing, "IS");
  return forms.length > 0 ? forms : undefined;
}

export function conversion(state: State, reading: Reading): void {
  const { grid } = state;
  const changes = new Map<Thing, Form[]>();
  let thingsLeft = grid.things.size;
  for (const thing of grid.things) {
    const forms = replacements(reading, thing);
    if (!forms) continue;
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
