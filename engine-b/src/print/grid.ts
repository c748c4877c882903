import { Is, Property, Thing, Word } from "../grid/layout.js";
import { judge, judged } from "../grid/properties.js";
import { readRules, ruleMasks } from "../grid/rules.js";
import { spelled } from "../grid/spelled.js";
import { indexTiles, tileIndex } from "../grid/things.js";
import { detailOf, FACINGS, facingOf, kindOf, tileAt } from "../grid/words.js";
import { Char } from "../input/chars.js";
import { Reg } from "../state/layout.js";
import { columns, setup } from "../state/memory.js";
import { OBJECTS, putId, WORD_PHRASES } from "./names.js";
import { putRules } from "./rules.js";
import { moveTo, type Phrase, phrase, position, put, takePhrase, viewWithRoom } from "./writer.js";

const { kindsThatMayBe } = ruleMasks;
const { propertiesOf } = judged;
const { firstOn, nextOnTile } = tileIndex;
const { id, reg, things } = columns;

const GRID = phrase("\nGrid:");
const RULES = phrase("\nRules:");

/** A cell's least width, with the space after it. */
const CELL = 7;
/** No thing takes more bytes, with its facing and its plus. */
const LONGEST_THING = 24;

/** A phrase of up to 16 bytes is this many numbers: see Phrase. */
const SHORT = 3;

/** Short phrases, one after another. */
function packed(phrases: readonly Phrase[]): Float64Array {
  return new Float64Array(phrases.flat());
}

const [LINE, EMPTY, SPACES] = ["\n  ", ".", ""].map(phrase);
const FACING_TEXTS = packed(FACINGS.map((name) => phrase(`:${name}`)));
/** Every word, then every object. */
const THING_TEXTS = packed([...WORD_PHRASES, ...OBJECTS]);

/**
 * The rows are half of all that is printed, so one loop writes them, and calls the writer only for a body.
 * @param showingFacing the properties that make a thing show its facing.
 */
function putRows(showingFacing: number): void {
  const { width, height } = setup;
  const view = viewWithRoom(height * (width + 1) * CELL + reg[Reg.Things] * LONGEST_THING);
  const texts = THING_TEXTS;
  // A phrase's padding is also the cell's.
  const empty = EMPTY[1];
  const spaces = SPACES[1];
  let at = position();
  for (let y = 0; y < height; y++) {
    view.setFloat64(at, LINE[1], true);
    at += LINE[0] | 0;
    let textEnd = at;
    for (let tile = tileAt(0, y), end = tile + width; tile < end; tile++) {
      let index = firstOn[tile];
      if (index === Thing.None) {
        view.setFloat64(at, empty, true);
        textEnd = at + 1;
        at += CELL;
        continue;
      }
      const cellEnd = at + CELL;
      for (;;) {
        const thing = things[index];
        const kind = kindOf(thing);
        if (kind === Word.Minion) {
          moveTo(at);
          putId(id[detailOf(thing)]);
          at = position();
        } else {
          const text = SHORT * (kind === Word.Text ? detailOf(thing) : Word.None + kind);
          view.setFloat64(at, texts[text + 1], true);
          view.setFloat64(at + 8, texts[text + 2], true);
          at += texts[text] | 0;
        }
        if (showingFacing !== 0 && propertiesOf[index] & showingFacing) {
          view.setFloat64(at, FACING_TEXTS[SHORT * facingOf(thing) + 1], true);
          at += FACING_TEXTS[SHORT * facingOf(thing)] | 0;
        }
        index = nextOnTile[index];
        if (index === Thing.None) break;
        view.setUint8(at++, Char.Plus);
      }
      view.setFloat64(at, spaces, true);
      textEnd = at;
      at = Math.max(at + 1, cellEnd);
    }
    // The last cell of a row has no padding.
    at = textEnd;
  }
  moveTo(at);
}

// Most commands leave the rules as they are, so their text is kept.
let rulesText: Phrase;
let printedEdition: number | undefined;

/** OUT-2 */
export function putGrid(): void {
  readRules();
  indexTiles();
  const mayShowFacing = (kindsThatMayBe[Property.Move] | kindsThatMayBe[Property.Shift]) !== 0;
  if (mayShowFacing) judge();
  put(GRID);
  putRows(mayShowFacing ? Is.Move | Is.Shift : 0);
  if (printedEdition !== spelled.edition) {
    printedEdition = spelled.edition;
    const start = position();
    put(RULES);
    putRules();
    rulesText = takePhrase(start);
  }
  put(rulesText);
}
