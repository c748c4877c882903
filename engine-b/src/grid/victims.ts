import { lowest } from "../state/bits.js";
import { Limit, Logged, Reg } from "../state/layout.js";
import { columns } from "../state/memory.js";
import { Kinds, Says, Word } from "./layout.js";
import { grantedTo } from "./properties.js";
import { addThing, logThing, removeThing } from "./things.js";
import { detailOf, kindOf, madeFrom, tileOf } from "./words.js";

const { lastTile, reg, seatOf, things } = columns;

// The victims of one hazard (STEP-7) or one shift (ORIG-4): all are picked first, and then destroyed.

/** What each victim will log; 0 for any other thing. */
const fates = new Uint8Array(Limit.Things);
let hasVictims = false;
/** The minions whose bodies this step has destroyed. Not seats, which a conversion may change meanwhile. */
const bodiless: number[] = [];

export function condemn(index: number, logs: Logged): void {
  fates[index] = logs;
  hasVictims = true;
}

export function fateOf(index: number): Logged | 0 {
  return fates[index];
}

/** STEP-9. Returns whether there were any. If so, they have left holes, which the caller sweeps. */
export function destroyVictims(): boolean {
  if (!hasVictims) return false;
  hasVictims = false;
  const count = reg[Reg.Things];
  let onGrid = count;
  for (let index = 0; index < count; index++) {
    if (fates[index] === 0) continue;
    const victim = things[index];
    const holdings = grantedTo(index, Says.Holdings) & Kinds.Made;
    removeThing(index);
    onGrid--;
    logThing(fates[index], victim);
    fates[index] = 0;
    if (kindOf(victim) === Word.Minion) {
      lastTile[detailOf(victim)] = tileOf(victim);
      bodiless.push(detailOf(victim));
    }
    for (let rest = holdings; rest !== 0 && onGrid < Limit.Things; rest &= rest - 1) {
      const dropped = madeFrom(victim, lowest(rest));
      addThing(dropped);
      onGrid++;
      logThing(Logged.Dropped, dropped);
    }
  }
  return true;
}

/** The seats of the minions whose bodies were destroyed since the last call. */
export function takeBodiless(): number {
  let seats = 0;
  while (bodiless.length > 0) seats |= 1 << seatOf[bodiless.pop() as number];
  return seats;
}
