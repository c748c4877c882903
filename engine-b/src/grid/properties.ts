import { Limit, Reg } from "../state/layout.js";
import { columns } from "../state/memory.js";
import { Is, type Property, Says, Thing } from "./layout.js";
import { granted, ruleMasks, said } from "./rules.js";
import { indexTiles, stale, tileIndex } from "./things.js";
import { kindBit, kindOf, tileOf } from "./words.js";

const { kinds, kindsThatMayBe } = ruleMasks;
const { reg, things } = columns;

// GRID-9: what each thing is, by its index. Only `judge` writes these, so they hold all through a decision.

const propertiesOf = new Int32Array(Limit.Things);
/** See conditions.ts. It is filled in only for the kinds that a rule with conditions covers. */
const companyOf = new Int32Array(Limit.Things);

export const judged = { propertiesOf, companyOf };

// Crowded grids repeat a few pairs of kind and company, so one judging remembers the last pair of each slot.
const SLOT_BITS = 8;
const slotPair = new Int32Array(1 << SLOT_BITS);
const slotProperties = new Int32Array(1 << SLOT_BITS);

/** The company is never empty, so no pair is 0. */
function propertiesIn(kind: number, company: number): number {
  const pair = (company << 5) | kind;
  const slot = Math.imul(pair, 0x9e3779b1) >>> (32 - SLOT_BITS);
  if (slotPair[slot] !== pair) {
    slotPair[slot] = pair;
    slotProperties[slot] = granted(kind, company, Says.Properties) | Is.Any;
  }
  return slotProperties[slot];
}

/** For a tile with several things. */
function judgeStack(first: number): void {
  const { nextOnTile } = tileIndex;
  const { things } = columns;
  let present = 0;
  let twice = 0;
  for (let index = first; index !== Thing.None; index = nextOnTile[index]) {
    const kind = kindBit(things[index]);
    twice |= present & kind;
    present |= kind;
  }
  for (let index = first; index !== Thing.None; index = nextOnTile[index]) {
    const thing = things[index];
    if ((kindBit(thing) & kinds.conditional) === 0) continue;
    companyOf[index] = twice | (present & ~kindBit(thing));
    propertiesOf[index] = propertiesIn(kindOf(thing), companyOf[index]);
  }
}

function judgeAll(): void {
  const { propertiesOf, companyOf } = judged;
  const { firstOn, nextOnTile } = tileIndex;
  const { propertiesAlone } = ruleMasks;
  const { things } = columns;
  const { conditional } = kinds;
  stale.properties = false;
  stale.company = false;
  const count = reg[Reg.Things];
  for (let index = 0; index < count; index++) propertiesOf[index] = propertiesAlone[kindOf(things[index])];
  if (conditional === 0) return;
  indexTiles();
  slotPair.fill(0);
  for (let index = 0; index < count; index++) {
    if (firstOn[tileOf(things[index])] !== index) continue;
    if (nextOnTile[index] === Thing.None) companyOf[index] = 0;
    else judgeStack(index);
  }
}

/** Starts a decision: applies the rules of the last reading to the grid as it stands. Free if nothing has changed. */
export function judge(): void {
  if (stale.properties || (stale.company && kinds.conditional !== 0)) judgeAll();
}

/** One column of Says for a judged thing. */
export function saidOf(index: number, column: Says): number {
  return said(kindOf(things[index]), companyOf[index], column);
}

/** The nouns that a judged thing is, or those that it holds. */
export function grantedTo(index: number, column: Says): number {
  return granted(kindOf(things[index]), companyOf[index], column);
}

/** Judges, and lists the things that have a property, oldest first, until the list is full. Returns how many. */
export function gather(property: Property, into: Uint16Array): number {
  if (kindsThatMayBe[property] === 0) return 0;
  judge();
  const count = reg[Reg.Things];
  let found = 0;
  for (let index = 0; index < count; index++) {
    if ((propertiesOf[index] & (1 << property)) === 0) continue;
    into[found++] = index;
    if (found === into.length) break;
  }
  return found;
}
