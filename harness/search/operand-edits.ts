/** Edits that put into a case what one of its comparisons asked for. */
import type { Slot } from "../core/draws.js";
import type { Random } from "../core/random.js";
import type { Operand, Operands } from "../engines/tracing/record.js";
import { type Draw, itemsOf, type List, type Parent, slotOfItems, withItems } from "./draws.js";

const LAST_CODE_UNIT = 0xffff;
const RADIXES = [2, 10, 16, 36];

/** A list whose items are letters, with the text of each. */
interface Text {
  list: List;
  slot: Slot;
  letters: string[];
}

/** Returns nothing if no draw of the case can stand for an operand. */
export function withOperand(parent: Parent, operands: Operands, random: Random): Draw[] | undefined {
  const texts = textsOf(parent);
  const ways = random.shuffled([operands, operands.toReversed()]);
  for (const [had, wanted] of ways) {
    const edited = inPlace(parent, texts, had, wanted, random);
    if (edited) return edited;
  }
  const [[had, wanted]] = ways;
  if (typeof had === "number" && typeof wanted === "number") return shifted(parent, had, wanted, random);
  return withWord(parent, String(wanted || had), random, texts);
}

/** Puts the word somewhere into one of the case's texts, or picks it. */
export function withWord(parent: Parent, word: string, random: Random, texts = textsOf(parent)): Draw[] | undefined {
  const picks = parent.draws.flatMap(({ slot }, at) => {
    const value = slot.items && valueFor(slot, word);
    return value === undefined ? [] : [{ at, value }];
  });
  if (texts.length === 0) return picks.length > 0 ? withValue(parent, random.pick(picks)) : undefined;
  const text = random.pick(texts);
  const { length } = text.letters;
  const at = random.pick([0, length, length, random.int(0, length), random.int(0, length)]);
  return spliced(parent, text, at, random.pick([0, 0, 0, word.length, length - at]), word);
}

/** Finds what the comparison had in the case, and puts what it wanted in its place. */
function inPlace(parent: Parent, texts: Text[], had: Operand, wanted: Operand, random: Random): Draw[] | undefined {
  const edits: (() => Draw[] | undefined)[] = [];
  for (const [at, { slot, value }] of parent.draws.entries()) {
    const other = standsFor(slot, value, had) ? valueFor(slot, wanted) : undefined;
    if (other !== undefined) edits.push(() => withValue(parent, { at, value: other }));
    for (const radix of slot.sort === "int" && typeof had === "string" ? RADIXES : []) {
      const isWrittenOut =
        String(had)
          .toLowerCase()
          .replace(/^0+(?=.)/, "") === value.toString(radix);
      const read = isWrittenOut ? valueFor(slot, Number.parseInt(String(wanted), radix)) : undefined;
      if (read !== undefined) edits.push(() => withValue(parent, { at, value: read }));
    }
  }
  // A number may be the code of a letter, or be written out.
  const areCodes = [had, wanted].every((one) => typeof one === "number" && one === (one & LAST_CODE_UNIT));
  const spellings = [[had, wanted].map(String), ...(areCodes ? [[...String.fromCharCode(+had, +wanted)]] : [])];
  for (const [old, word] of spellings)
    for (const text of old === "" || word === undefined ? [] : texts)
      for (let at = 0; at < text.letters.length; at++) {
        const length = lettersIn(text.letters, at, old);
        if (length > 0) edits.push(() => spliced(parent, text, at, length, word));
      }
  return edits.length > 0 ? random.pick(edits)() : undefined;
}

/** The engine may have added to a number, multiplied it or flipped its bits before it compared it. */
function shifted(parent: Parent, had: number, wanted: number, random: Random): Draw[] | undefined {
  const edits = parent.draws.flatMap(({ slot, value }, at) => {
    if (slot.sort !== "int" && slot.sort !== "float") return [];
    const flipped = value ^ had ^ wanted;
    const scaled = value + (wanted - had) / Math.round(had / value);
    const values = [value + wanted - had, value - wanted + had, flipped, flipped >>> 0, scaled];
    return values.filter((other) => valueFor(slot, other) !== undefined).map((other) => ({ at, value: other }));
  });
  return edits.length > 0 ? withValue(parent, random.pick(edits)) : undefined;
}

function withValue({ draws }: Parent, { at, value }: { at: number; value: number }): Draw[] {
  return draws.with(at, { ...draws[at], value });
}

/** An item that is picked may be a step, of which the engine compares one field. */
function holds(item: unknown, operand: Operand): boolean {
  return item === operand || (typeof item === "object" && item !== null && Object.values(item).includes(operand));
}

function standsFor({ sort, items }: Slot, value: number, operand: Operand): boolean {
  return items ? holds(items[value], operand) : (sort === "int" || sort === "float") && value === operand;
}

function valueFor({ sort, min, max, items }: Slot, operand: Operand): number | undefined {
  const value = items ? items.findIndex((item) => holds(item, operand)) : operand;
  const fits = typeof value === "number" && value >= min && value <= max;
  return fits && (sort === "float" || Number.isInteger(value)) ? value : undefined;
}

function textsOf(parent: Parent): Text[] {
  return parent.lists.flatMap((list) => {
    const slot = slotOfItems(parent, list);
    if (!slot || letterAt(slot, slot.min) === undefined) return [];
    const draws = parent.draws.slice(list.bounds[0], list.bounds.at(-1));
    return [{ list, slot, letters: draws.map(({ value }) => letterAt(slot, value) ?? "") }];
  });
}

/** A letter is of a string, or is picked, or is drawn as its code. */
function letterAt({ sort, min, max, alphabet, items }: Slot, value: number): string | undefined {
  if (alphabet) return alphabet.letterAt(value);
  if (items) return typeof items[value] === "string" ? items[value] : undefined;
  return sort === "int" && min >= 0 && max >= 0x7a && max <= LAST_CODE_UNIT ? String.fromCharCode(value) : undefined;
}

/** How many letters from that place spell the word, or 0. */
function lettersIn(letters: readonly string[], at: number, word: string): number {
  let [end, done] = [at, 0];
  while (done < word.length && end < letters.length && word.startsWith(letters[end], done))
    done += letters[end++].length;
  return done === word.length ? end - at : 0;
}

function spelt(slot: Slot, word: string): number[] | undefined {
  const whole = slot.items?.indexOf(word) ?? -1;
  if (whole >= 0) return [whole];
  if (slot.alphabet) return slot.alphabet.placesOf(word);
  const values = [...word].map((letter) => valueFor(slot, slot.items ? letter : letter.charCodeAt(0)));
  return values.every((value) => value !== undefined) ? values : undefined;
}

function spliced(parent: Parent, { list, slot }: Text, at: number, length: number, word: string): Draw[] | undefined {
  const letters = spelt(slot, word)?.map((value): Draw[] => [{ slot, value, isHead: true }]);
  return letters && withItems(parent, list, itemsOf(parent, list).toSpliced(at, length, ...letters));
}
