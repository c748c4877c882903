import { countBits, lowest } from "../state/bits.js";
import { Limit, Logged, Reg, Zone } from "../state/layout.js";
import { log } from "../state/log.js";
import { columns } from "../state/memory.js";
import { leaveOrderOfPlay, removeFromRow } from "../state/table.js";
import { Kinds, Word } from "./layout.js";
import { ruleMasks } from "./rules.js";
import { addThing, logThing, removeThing, sweep } from "./things.js";
import { detailOf, kindBit, kindOf, madeFrom } from "./words.js";

const { kinds, nounsOf } = ruleMasks;
const { reg, things } = columns;

/** STEP-5: the kinds whose things vanish or are replaced. */
function changingKinds(): number {
  let changing = kinds.vanishing;
  for (let rest = kinds.named; rest !== 0; rest &= rest - 1) {
    const kind = lowest(rest);
    const stays = (nounsOf[kind] & (1 << kind)) !== 0;
    if (!stays && (nounsOf[kind] & Kinds.Made) !== 0) changing |= 1 << kind;
  }
  return changing;
}

/** The nouns that replace a thing of a changing kind. */
function replacements(thing: number): number {
  return kindBit(thing) & kinds.vanishing ? 0 : nounsOf[kindOf(thing)] & Kinds.Made;
}

function replace(index: number): void {
  const thing = things[index];
  const nouns = replacements(thing);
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
  const changing = changingKinds();
  if (changing === 0) return;
  const count = reg[Reg.Things];
  let left = 0;
  for (let index = 0; index < count; index++) {
    left += kindBit(things[index]) & changing ? countBits(replacements(things[index])) : 1;
  }
  // STEP-6
  if (left > Limit.Things) {
    log(Logged.TooComplex);
    return;
  }
  for (let index = 0; index < count; index++) if (kindBit(things[index]) & changing) replace(index);
  sweep();
}
