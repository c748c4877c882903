import { Limit, Reg } from "../state/layout.js";
import { columns, setup } from "../state/memory.js";
import { Is, Property, Thing, Tile } from "./layout.js";
import { judge, judged } from "./properties.js";
import { ruleMasks } from "./rules.js";
import { moveThing } from "./things.js";
import { tileAt, tileOf, yOf } from "./words.js";

const { kindsThatMayBe } = ruleMasks;
const { propertiesOf } = judged;
const { reg, things } = columns;

// STEP-12. All that is below a falling thing has come to rest, so only things at rest need to be noted as obstacles.

// The FALL things of each row as a linked list, oldest first. The lists are empty between two falls.
const firstInRow = new Int16Array(Limit.Side).fill(Thing.None);
const nextInRow = new Int16Array(Limit.Things);
/** The number of the last fall in which a solid thing was at rest on the tile. */
const blockedIn = new Float64Array(Tile.Count);
let fallNumber = 0;

function noteAtRest(index: number): void {
  if (propertiesOf[index] & Is.Solid) blockedIn[tileOf(things[index])] = fallNumber;
}

function listRows(): void {
  for (let index = reg[Reg.Things] - 1; index >= 0; index--) {
    if (propertiesOf[index] & Is.Fall) {
      const y = yOf(tileOf(things[index]));
      nextInRow[index] = firstInRow[y];
      firstInRow[y] = index;
    } else {
      noteAtRest(index);
    }
  }
}

function landingTile(from: number): number {
  const lowestRow = tileAt(0, setup.height - 1);
  let tile = from;
  while (tile < lowestRow && blockedIn[tile + Tile.Stride] !== fallNumber) tile += Tile.Stride;
  return tile;
}

export function fall(): void {
  if (kindsThatMayBe[Property.Fall] === 0) return;
  judge();
  fallNumber++;
  listRows();
  let fallen = 0;
  for (let y = setup.height - 1; y >= 0; y--) {
    for (let index = firstInRow[y]; index !== Thing.None; index = nextInRow[index]) {
      const drop = landingTile(tileOf(things[index])) - tileOf(things[index]);
      if (drop !== 0) moveThing(index, things[index] + drop, ++fallen);
      noteAtRest(index);
    }
    firstInRow[y] = Thing.None;
  }
}
