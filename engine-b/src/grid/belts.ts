import { Limit } from "../state/layout.js";
import { columns } from "../state/memory.js";
import { decidePass, shiftMovers } from "./joint-move.js";
import { type Meeting, nextInLayer, visitMeetings } from "./layers.js";
import { Direction, Is, Property, Says, Thing } from "./layout.js";
import { passLists } from "./pass.js";
import { judged, saidOf } from "./properties.js";
import { indexAfterSweep, tileIndex } from "./things.js";
import { facing, facingOf } from "./words.js";

const { drivers } = passLists;
const { propertiesOf } = judged;
const { nextOnTile } = tileIndex;
const { things } = columns;

// STEP-11: the movement of SHIFT.

// Three columns with one row for each rider that has a round left: its index, its group and those rounds.
const riders = new Uint16Array(Limit.Things);
const groups = new Uint8Array(Limit.Things);
const roundsLeft = new Uint8Array(Limit.Things);
let riderCount = 0;

function addRider(index: number, group: Direction, rounds: number): void {
  riders[riderCount] = index;
  groups[riderCount] = group;
  roundsLeft[riderCount++] = rounds;
}

/** How many rounds a thing gives to each other thing of its layer. */
function roundsFrom(index: number): number {
  return propertiesOf[index] & Is.Shift ? saidOf(index, Says.Shifts) : 0;
}

/** Turns and lists the riders of a layer that holds a SHIFT thing. A belt does not carry itself. */
function findRiders(first: number, layer: number): void {
  let allRounds = 0;
  let youngestBelt: number = Thing.None;
  let youngestWay = Direction.Wait;
  let nextYoungestWay = Direction.Wait;
  let index = nextInLayer(first, layer, Is.Shift);
  for (; index !== Thing.None; index = nextInLayer(nextOnTile[index], layer, Is.Shift)) {
    allRounds += roundsFrom(index);
    youngestBelt = index;
    nextYoungestWay = youngestWay;
    youngestWay = facingOf(things[index]);
  }
  index = nextInLayer(first, layer, Is.Any);
  for (; index !== Thing.None; index = nextInLayer(nextOnTile[index], layer, Is.Any)) {
    const rounds = Math.min(allRounds - roundsFrom(index), Limit.Rounds);
    if (rounds === 0) continue;
    const way = index === youngestBelt ? nextYoungestWay : youngestWay;
    things[index] = facing(things[index], way);
    addRider(index, way, rounds);
  }
}

const RIDING: Meeting = { prey: Property.Any, cause: Property.Shift, mayBeAlone: false, visit: findRiders };

/** Runs one joint move, and keeps the riders that have another round and are still on the grid. */
function runRound(): void {
  const count = riderCount;
  for (let way = Direction.Up; way <= Direction.Left; way++) {
    let driverCount = 0;
    for (let at = 0; at < count; at++) if (groups[at] === way) drivers[driverCount++] = riders[at];
    decidePass(way, driverCount, true);
  }
  const isSwept = shiftMovers();
  riderCount = 0;
  for (let at = 0; at < count; at++) {
    const index = isSwept ? indexAfterSweep(riders[at]) : riders[at];
    if (index !== Thing.None && roundsLeft[at] > 1) addRider(index, groups[at], roundsLeft[at] - 1);
  }
}

export function moveRiders(): void {
  visitMeetings(RIDING);
  while (riderCount > 0) runRound();
}
