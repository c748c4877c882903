import { Logged, Reg } from "../state/layout.js";
import { columns } from "../state/memory.js";
import { type Direction, Is, LeftOut, Property, Thing } from "./layout.js";
import { findMovers, ignores, isDriver, isMover, isSqueezed, passLists } from "./pass.js";
import { judged } from "./properties.js";
import { ruleMasks } from "./rules.js";
import { tileIndex } from "./things.js";
import { condemn, fateOf } from "./victims.js";
import { OFFSETS, tileOf } from "./words.js";

const { kindsThatMayBe } = ruleMasks;
const { leftOut } = passLists;
const { propertiesOf } = judged;
const { firstOn, nextOnTile } = tileIndex;
const { reg, things } = columns;

// ORIG-1 and ORIG-3: in the original game a pass has victims, which are the pairs and the things that break.

function isInPair(index: number): boolean {
  return fateOf(index) === Logged.Unlocked;
}

function findPartner(mover: number, direction: Direction): number {
  let index = firstOn[tileOf(things[mover]) + OFFSETS[direction]];
  for (; index !== Thing.None; index = nextOnTile[index]) {
    if (ignores(mover, index) && !isMover(index) && !isInPair(index) && leftOut[index] === 0) break;
  }
  return index;
}

/** Returns whether it formed any. */
function formPairs(direction: Direction): boolean {
  if (kindsThatMayBe[Property.Open] === 0 || kindsThatMayBe[Property.Shut] === 0) return false;
  const count = reg[Reg.Things];
  let hasFormed = false;
  for (let index = 0; index < count; index++) {
    if ((propertiesOf[index] & (Is.Open | Is.Shut)) === 0 || !isMover(index) || isInPair(index)) continue;
    const partner = findPartner(index, direction);
    if (partner === Thing.None) continue;
    condemn(index, Logged.Unlocked);
    condemn(partner, Logged.Unlocked);
    leftOut[partner] |= LeftOut.Partner;
    hasFormed = true;
  }
  return hasFormed;
}

function breakWeakThings(driversBreak: boolean): void {
  if (kindsThatMayBe[Property.Weak] === 0) return;
  const count = reg[Reg.Things];
  for (let index = 0; index < count; index++) {
    if ((propertiesOf[index] & Is.Weak) === 0 || isMover(index) || leftOut[index] !== 0 || isInPair(index)) continue;
    if (isSqueezed(index) || (driversBreak && isDriver(index))) condemn(index, Logged.Broke);
  }
}

/** As `findMovers`, and picks the victims of the pass too. */
export function findMoversAndVictims(direction: Direction, driverCount: number, driversBreak: boolean): number {
  let moverCount = findMovers(direction, driverCount);
  while (formPairs(direction)) moverCount = findMovers(direction, driverCount);
  breakWeakThings(driversBreak);
  return moverCount;
}
