import { Logged } from "../state/layout.js";
import { type Meeting, nextInLayer, visitMeetings } from "./layers.js";
import { Is, Property, Thing } from "./layout.js";
import { sweep, tileIndex } from "./things.js";
import { condemn, destroyVictims, fateOf } from "./victims.js";

const { nextOnTile } = tileIndex;

/** Picks all the prey of a layer. */
function pickAll(logs: Logged): Meeting["visit"] {
  return (first, layer, prey) => {
    let index = nextInLayer(first, layer, prey);
    for (; index !== Thing.None; index = nextInLayer(nextOnTile[index], layer, prey)) condemn(index, logs);
  };
}

/** As `nextInLayer`, but passes over victims. */
function nextSpared(start: number, layer: number, wanted: number): number {
  let index = nextInLayer(start, layer, wanted);
  while (index !== Thing.None && fateOf(index) !== 0) index = nextInLayer(nextOnTile[index], layer, wanted);
  return index;
}

/** STEP-8 */
function pickPairs(first: number, layer: number): void {
  let open = nextSpared(first, layer, Is.Open);
  let shut = nextSpared(first, layer, Is.Shut);
  while (open !== Thing.None && shut !== Thing.None) {
    condemn(open, Logged.Unlocked);
    condemn(shut, Logged.Unlocked);
    open = nextSpared(open, layer, Is.Open);
    shut = nextSpared(shut, layer, Is.Shut);
  }
}

const SINK: Meeting = { prey: Property.Any, cause: Property.Sink, mayBeAlone: false, visit: pickAll(Logged.Sank) };
const WEAK: Meeting = { prey: Property.Weak, cause: Property.Any, mayBeAlone: false, visit: pickAll(Logged.Broke) };
const MELT: Meeting = { prey: Property.Melt, cause: Property.Hot, mayBeAlone: true, visit: pickAll(Logged.Melted) };
const DEFEAT: Meeting = {
  prey: Property.You,
  cause: Property.Defeat,
  mayBeAlone: true,
  visit: pickAll(Logged.Defeated),
};
const UNLOCK: Meeting = { prey: Property.Open, cause: Property.Shut, mayBeAlone: true, visit: pickPairs };

/** STEP-7, in order. */
const HAZARDS: readonly Meeting[] = [SINK, WEAK, MELT, DEFEAT, UNLOCK];

export function runHazards(): void {
  for (let index = 0; index < HAZARDS.length; index++) {
    visitMeetings(HAZARDS[index]);
    if (destroyVictims()) sweep();
  }
}
