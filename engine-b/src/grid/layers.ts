import { Reg } from "../state/layout.js";
import { columns } from "../state/memory.js";
import { Is, Property, Thing } from "./layout.js";
import { judge, judged } from "./properties.js";
import { ruleMasks } from "./rules.js";
import { mayMeet, tileIndex } from "./things.js";
import { tileOf } from "./words.js";

const { kindsThatMayBe } = ruleMasks;
const { propertiesOf } = judged;
const { nextOnTile } = tileIndex;
const { reg } = columns;

// GRID-10: finds the layers of tiles where two properties meet.

export interface Meeting {
  readonly prey: Property;
  readonly cause: Property;
  /** Whether one thing that is both makes a meeting by itself. */
  readonly mayBeAlone: boolean;
  /** Called for each such layer, with the oldest thing of its tile, and the prey as a set of properties. */
  readonly visit: (first: number, layer: number, prey: number) => void;
}

/** The first thing in the layer, from `start` on along its tile, that has one of the wanted properties. */
export function nextInLayer(start: number, layer: number, wanted: number): number {
  let index = start;
  while (index !== Thing.None && ((propertiesOf[index] & Is.Float) !== layer || (propertiesOf[index] & wanted) === 0)) {
    index = nextOnTile[index];
  }
  return index;
}

function visitIfMet(first: number, layer: number, { prey, cause, mayBeAlone, visit }: Meeting): void {
  let present = 0;
  let count = 0;
  for (let index = first; index !== Thing.None; index = nextOnTile[index]) {
    if ((propertiesOf[index] & Is.Float) !== layer) continue;
    present |= propertiesOf[index];
    count++;
  }
  if (present & (1 << prey) && present & (1 << cause) && (mayBeAlone || count > 1)) visit(first, layer, 1 << prey);
}

/** One decision: judges, and visits every layer that holds the meeting. */
export function visitMeetings(meeting: Meeting): void {
  const prey = kindsThatMayBe[meeting.prey];
  const cause = kindsThatMayBe[meeting.cause];
  if (!mayMeet(prey, cause) && !(meeting.mayBeAlone && prey & cause)) return;
  judge();
  const { firstOn, kindsOn } = tileIndex;
  const { things } = columns;
  const mayFloat = kindsThatMayBe[Property.Float] !== 0;
  const count = reg[Reg.Things];
  for (let index = 0; index < count; index++) {
    const tile = tileOf(things[index]);
    const present = kindsOn[tile];
    if ((present & prey) === 0 || (present & cause) === 0 || firstOn[tile] !== index) continue;
    if (!meeting.mayBeAlone && nextOnTile[index] === Thing.None) continue;
    visitIfMet(index, 0, meeting);
    if (mayFloat) visitIfMet(index, Is.Float, meeting);
  }
}
