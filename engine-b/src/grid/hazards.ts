import { lowest } from "../state/bits.js";
import { Limit, Logged, Reg } from "../state/layout.js";
import { lastTile, reg, seatOf, things } from "../state/memory.js";
import { Kinds, Property, Thing, Word } from "./layout.js";
import { holdingsOf, kindsThatAre } from "./rules.js";
import { addThing, firstOn, indexTiles, kindsOn, logThing, nextOnTile, removeThing, sweep } from "./things.js";
import { detailOf, kindBit, kindOf, madeFrom, tileOf } from "./words.js";

/** Set for the victims of the running hazard, and cleared as they are destroyed. */
const isVictim = new Uint8Array(Limit.Things);

/** Picks the victims among the things of the `prey` kinds that share a tile with the `cause` kinds; says if any. */
type Pick = (prey: number, cause: number) => boolean;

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

const inCompany: Pick = (prey, cause) => pickMeeting(prey, cause, false);
const evenAlone: Pick = (prey, cause) => pickMeeting(prey, cause, true);

/** The first thing of these kinds, from `start` on along its tile, that is no victim yet. */
function nextSpared(start: number, wanted: number): number {
  let index = start;
  while (index !== Thing.None && (isVictim[index] !== 0 || (kindBit(things[index]) & wanted) === 0)) {
    index = nextOnTile[index];
  }
  return index;
}

/** STEP-8 */
const inPairs: Pick = (openKinds, shutKinds) => {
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
};

/** STEP-7, in order. */
const HAZARDS: readonly { prey: Property; cause: Property; pick: Pick; logs: Logged }[] = [
  { prey: Property.Any, cause: Property.Sink, pick: inCompany, logs: Logged.Sank },
  { prey: Property.Weak, cause: Property.Any, pick: inCompany, logs: Logged.Broke },
  { prey: Property.Melt, cause: Property.Hot, pick: evenAlone, logs: Logged.Melted },
  { prey: Property.You, cause: Property.Defeat, pick: evenAlone, logs: Logged.Defeated },
  { prey: Property.Open, cause: Property.Shut, pick: inPairs, logs: Logged.Unlocked },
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
  for (const { prey, cause, pick, logs } of HAZARDS) {
    if (kindsThatAre[prey] === 0 || kindsThatAre[cause] === 0) continue;
    indexTiles();
    if (pick(kindsThatAre[prey], kindsThatAre[cause])) bodiless |= destroyVictims(logs);
  }
  return bodiless;
}
