// Stage 4 of a step (STEP-7 to STEP-9).
import { createThing, isFull, locate, removeThings, type Thing } from "./grid.js";
import { is, type Judgement, judge, layersWith, nounsOf } from "./properties.js";
import { type Reading, speaksOf } from "./rules.js";
import { log, type State } from "./state.js";
import { offspring, type Word } from "./words.js";

interface Hazard {
  logs: string;
  /** The victims in one layer of a tile. It holds a thing that is `needs`, and `all` gives its things that are a word. */
  victims: (layer: Thing[], all: (word: Word) => Thing[]) => Thing[];
  needs: Word;
}

/** STEP-7, in its order. */
const HAZARDS: Hazard[] = [
  { needs: "SINK", logs: "Sank", victims: (layer) => (layer.length > 1 ? layer : []) },
  { needs: "WEAK", logs: "Broke", victims: (layer, all) => (layer.length > 1 ? all("WEAK") : []) },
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
function victimsOf(judged: Judgement, hazard: Hazard): Thing[] {
  const victims = new Set<Thing>();
  for (const layer of layersWith(judged, hazard.needs)) {
    const all = (word: Word): Thing[] => layer.filter((thing) => is(judged, thing, word));
    for (const victim of hazard.victims(layer, all)) victims.add(victim);
  }
  return victims.size === 0 ? [] : judged.grid.things.filter((thing) => victims.has(thing));
}

/** Removes the victims, which are listed oldest first. Each is logged, and then drops what it holds (STEP-9). */
export function destroy(state: State, judged: Judgement, victims: Thing[], logs: (victim: Thing) => string): void {
  if (victims.length === 0) return;
  const { grid } = state;
  removeThings(grid, victims);
  let later = victims.length;
  for (const victim of victims) {
    later -= 1;
    log(state, `${logs(victim)} ${locate(victim)}`);
    for (const noun of nounsOf(judged, victim, "HAS")) {
      const form = offspring(victim, noun);
      if (!isFull(grid, later)) log(state, `Dropped ${locate(createThing(grid, form, victim.tile))}`);
    }
  }
}

export function hazards(state: State, reading: Reading): void {
  let judged: Judgement | undefined;
  for (const hazard of HAZARDS) {
    if (!speaksOf(reading, hazard.needs)) continue;
    judged ??= judge(state.grid, reading);
    const victims = victimsOf(judged, hazard);
    destroy(state, judged, victims, () => hazard.logs);
    // GRID-9: the next hazard is judged afresh, which matters only if the grid has changed.
    if (victims.length > 0) judged = undefined;
  }
}
