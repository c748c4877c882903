import { countBits, lowest } from "../state/bits.js";
import { Limit, Logged, Reg, Zone } from "../state/layout.js";
import { log } from "../state/log.js";
import { columns } from "../state/memory.js";
import { leaveOrderOfPlay, removeFromRow } from "../state/table.js";
import { Kinds, Says, Word } from "./layout.js";
import { grantedTo, judge, saidOf } from "./properties.js";
import { ruleMasks } from "./rules.js";
import { addThing, logThing, removeThing, sweep } from "./things.js";
import { detailOf, kindBit, kindOf, madeFrom } from "./words.js";

const { kinds } = ruleMasks;
const { reg, things } = columns;

// Two columns with one row for each thing that changes: its index, and the nouns that replace it, or none.
const changing = new Uint16Array(Limit.Things);
const replacements = new Int32Array(Limit.Things);

/** STEP-5. Fills the columns, and returns how many rows they have. */
function listChanges(): number {
  const count = reg[Reg.Things];
  let changes = 0;
  let mayChange = kinds.named;
  for (let index = 0; index < count; index++) {
    const ownKind = kindBit(things[index]);
    if ((ownKind & mayChange) === 0) continue;
    const vanishes = (saidOf(index, Says.Nouns + Says.Not) & ownKind) !== 0;
    const nouns = vanishes ? 0 : grantedTo(index, Says.Nouns);
    const stays = (nouns & ownKind) !== 0;
    if (vanishes || (!stays && (nouns & Kinds.Made) !== 0)) {
      changing[changes] = index;
      replacements[changes++] = nouns & Kinds.Made;
    } else {
      // Without conditions, the other things of the kind stay too.
      mayChange &= ~ownKind | kinds.conditional;
    }
  }
  return changes;
}

function replace(index: number, nouns: number): void {
  const thing = things[index];
  logThing(nouns === 0 ? Logged.Vanished : Logged.Converted, thing, nouns);
  removeThing(index);
  for (let rest = nouns; rest !== 0; rest &= rest - 1) addThing(madeFrom(thing, lowest(rest)));
  // BODY-5
  if (kindOf(thing) === Word.Minion) {
    leaveOrderOfPlay(detailOf(thing), Zone.Gone);
    removeFromRow(detailOf(thing));
  }
}

export function convert(): void {
  if (kinds.named === 0) return;
  judge();
  const changes = listChanges();
  if (changes === 0) return;
  let left = reg[Reg.Things] - changes;
  for (let at = 0; at < changes; at++) left += countBits(replacements[at]);
  // STEP-6
  if (left > Limit.Things) {
    log(Logged.TooComplex);
    return;
  }
  for (let at = 0; at < changes; at++) replace(changing[at], replacements[at]);
  sweep();
}
