import type { Named } from "../cards/definition.js";
import { Word } from "../grid/layout.js";
import { detailOf, kindOf, WORDS } from "../grid/words.js";
import { Char } from "../input/chars.js";
import { type Phrase, phrase, put, putMark, putNumber } from "./writer.js";

export const WORD_PHRASES: readonly Phrase[] = WORDS.map(phrase);
export const OBJECTS: readonly Phrase[] = WORDS.slice(0, Word.Minion).map((noun) => phrase(noun.toLowerCase()));
const HEROES = [phrase("hero0"), phrase("hero1")];

/** OUT-4 */
export function putName(named: Named): void {
  named.quoted ??= phrase(JSON.stringify(named.name));
  put(named.quoted);
}

/** A card's id, or a hero's. */
export function putId(id: number): void {
  if (id < 0) {
    put(HEROES[~id]);
  } else {
    putMark(Char.Hash);
    putNumber(id);
  }
}

/** Without its facing. `bodyId` counts only for a body. */
export function putThing(thing: number, bodyId: number): void {
  const kind = kindOf(thing);
  if (kind === Word.Minion) putId(bodyId);
  else put(kind === Word.Text ? WORD_PHRASES[detailOf(thing)] : OBJECTS[kind]);
}
