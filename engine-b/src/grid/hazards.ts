import { lowest } from "../state/bits.js";
import { Limit, Logged, Reg } from "../state/layout.js";
import { columns } from "../state/memory.js";
import { Kinds, Property, Thing, Word } from "./layout.js";
import { ruleMasks } from "./rules.js";
import { addThing, logThing, mayMeet, removeThing, sweep, tileIndex } from "./things.js";
import { detailOf, kindBit, kindOf, madeFrom, tileOf } from "./words.js";

const { holdingsOf, kindsThatAre } = ruleMasks;
const { firstOn, kindsOn, nextOnTile } = tileIndex;
const { lastTile, reg, seatOf, things } = columns;

/** Set for the victims of the running hazard, and cleared as they are destroyed. */
const isVictim = new Uint8Array(Limit.Things);

/** Picks the things of the `prey` kinds that share a tile with the `cause` kinds, and says whether there are any. */
function pickMeeting(prey: number, cause: number, mayBeAlone: boolean): boolean {
  const count = reg[Reg.Things];
  let found = false;
  for (let index = 0; index < count; index++) {
    const thing = things[index];
    if ((kindBit(thing) & prey) === 0 || (kindsOn[tileOf(thing)] & cause) === 0) continue;
    if (mayBeAlone || nextOnTile[firstOn[tileOf(thing)]] !== Thing.None) {
      isVictim[index] = 1;
      found = true;
    }
  }
  return found;
}

/** The first thing of these kinds, from `start` on along its tile, that is no victim yet. */
function nextSpared(start: number, wanted: number): number {
  let index = start;
  while (index !== Thing.None && (isVictim[index] !== 0 || (kindBit(things[index]) & wanted) === 0)) {
    index = nextOnTile[index];
  }
  return index;
}

/** STEP-8 */
function pickPairs(openKinds: number, shutKinds: number): boolean {
  const count = reg[Reg.Things];
  let found = false;
  for (let first = 0; first < count; first++) {
    if (firstOn[tileOf(things[first])] !== first) continue;
    let open = nextSpared(first, openKinds);
    let shut = nextSpared(first, shutKinds);
    while (open !== Thing.None && shut !== Thing.None) {
      isVictim[open] = 1;
      isVictim[shut] = 1;
      found = true;
      open = nextSpared(open, openKinds);
      shut = nextSpared(shut, shutKinds);
    }
  }
  return found;
}

interface Hazard {
  readonly prey: Property;
  readonly cause: Property;
  /** Whether one thing can be both. */
  readonly mayBeAlone: boolean;
  readonly pick: typeof pickMeeting;
  readonly logs: Logged;
}

/** STEP-7, in order. */
const HAZARDS: readonly Hazard[] = [
  { prey: Property.Any, cause: Property.Sink, mayBeAlone: false, pick: pickMeeting, logs: Logged.Sank },
  { prey: Property.Weak, cause: Property.Any, mayBeAlone: false, pick: pickMeeting, logs: Logged.Broke },
  { prey: Property.Melt, cause: Property.Hot, mayBeAlone: true, pick: pickMeeting, logs: Logged.Melted },
  { prey: Property.You, cause: Property.Defeat, mayBeAlone: true, pick: pickMeeting, logs: Logged.Defeated },
  { prey: Property.Open, cause: Property.Shut, mayBeAlone: true, pick: pickPairs, logs: Logged.Unlocked },
];

/** STEP-9. Returns the seats of the minions whose bodies were among the victims. */
function destroyVictims(logs: Logged): number {
  const count = reg[Reg.Things];
  let onGrid = count;
  let bodiless = 0;
  for (let index = 0; index < count; index++) {
    if (isVictim[index] === 0) continue;
    isVictim[index] = 0;
    const victim = things[index];
    removeThing(index);
    onGrid--;
    logThing(logs, victim);
    if (kindOf(victim) === Word.Minion) {
      lastTile[detailOf(victim)] = tileOf(victim);
      bodiless |= 1 << seatOf[detailOf(victim)];
    }
    for (let rest = holdingsOf[kindOf(victim)] & Kinds.Made; rest !== 0 && onGrid < Limit.Things; rest &= rest - 1) {
      const dropped = madeFrom(victim, lowest(rest));
      addThing(dropped);
      onGrid++;
      logThing(Logged.Dropped, dropped);
    }
  }
  sweep();
  return bodiless;
}

/** Returns the seats of the minions whose bodies were destroyed. */
export function runHazards(): number {
  let bodiless = 0;
  for (let index = 0; index < HAZARDS.length; index++) {
    const hazard = HAZARDS[index];
    const prey = kindsThatAre[hazard.prey];
    const cause = kindsThatAre[hazard.cause];
    if (!mayMeet(prey, cause) && !(hazard.mayBeAlone && prey & cause)) continue;
    if (hazard.pick(prey, cause, hazard.mayBeAlone)) bodiless |= destroyVictims(hazard.logs);
  }
  return bodiless;
}
