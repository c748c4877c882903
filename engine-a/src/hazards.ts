// Stage 3 of a step (STEP-7 to STEP-9).
import { createThing, isFull, locate, stacksOf, type Thing } from "./grid.js";
import { is, nounsOf, offspring, type Reading, thingsThatAre } from "./rules.js";
import { log, type State } from "./state.js";
import type { Word } from "./words.js";

interface Hazard {
  logs: string;
  /** The victims on one tile. The tile holds a thing that is `needs`, and `all` gives its things that are a word. */
  victims: (stack: Thing[], all: (word: Word) => Thing[]) => Thing[];
  needs: Word;
}

/** STEP-7, in its order. */
const HAZARDS: Hazard[] = [
  { needs: "SINK", logs: "Sank", victims: (stack) => (stack.length > 1 ? stack : []) },
  { needs: "WEAK", logs: "Broke", victims: (stack, all) => (stack.length > 1 ? all("WEAK") : []) },
  { needs: "HOT", logs: "Melted", victims: (_, all) => all("MELT") },
  { needs: "DEFEAT", logs: "Defeated", victims: (_, all) => all("YOU") },
  { needs: "OPEN", logs: "Unlocked", victims: (_, all) => unlocked(all("OPEN"), all("SHUT")) },
];

/** STEP-8. Both lists are oldest first, and a thing may be in both. */
function unlocked(open: Thing[], shut: Thing[]): Thing[] {
  const victims = new Set<Thing>();
  let oldestShut = 0;
  for (const oldestOpen of open) {
    if (victims.has(oldestOpen)) continue;
    while (victims.has(shut[oldestShut])) oldestShut++;
    if (oldestShut === shut.length) break;
    victims.add(oldestOpen).add(shut[oldestShut]);
  }
  return [...victims];
}

/** Oldest first over the whole grid. */
function victimsOf({ grid }: State, reading: Reading, hazard: Hazard): Thing[] {
  const causes = thingsThatAre(grid, reading, hazard.needs);
  if (causes.length === 0) return [];
  const stacks = stacksOf(grid);
  const victims = new Set<Thing>();
  for (const tile of new Set(causes.map((thing) => thing.tile))) {
    const stack = stacks[tile.index] as Thing[];
    const all = (word: Word): Thing[] => stack.filter(({ kind }) => is(reading, kind, word));
    for (const victim of hazard.victims(stack, all)) victims.add(victim);
  }
  return victims.size === 0 ? [] : [...grid.things].filter((thing) => victims.has(thing));
}

/** STEP-9 */
function drop(state: State, reading: Reading, victim: Thing): void {
  for (const noun of nounsOf(reading, victim.kind, "HAS")) {
    const form = offspring(victim, noun);
    if (!isFull(state.grid)) log(state, `Dropped ${locate(createThing(state.grid, form, victim.tile))}`);
  }
}

export function hazards(state: State, reading: Reading): void {
  for (const hazard of HAZARDS) {
    for (const victim of victimsOf(state, reading, hazard)) {
      state.grid.things.delete(victim);
      log(state, `${hazard.logs} ${locate(victim)}`);
      drop(state, reading, victim);
    }
  }
}
