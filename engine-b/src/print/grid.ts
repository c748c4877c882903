import { Is, Property, Thing } from "../grid/layout.js";
import { judge, judged } from "../grid/properties.js";
import { readRules, ruleMasks } from "../grid/rules.js";
import { spelled } from "../grid/spelled.js";
import { indexTiles, tileIndex } from "../grid/things.js";
import { detailOf, FACINGS, facingOf, tileAt } from "../grid/words.js";
import { columns, setup } from "../state/memory.js";
import { putThing } from "./names.js";
import { putRules } from "./rules.js";
import { endCell, type Phrase, phrase, position, put, putEmptyCell, takePhrase } from "./writer.js";

const { kindsThatMayBe } = ruleMasks;
const { propertiesOf } = judged;
const { firstOn, nextOnTile } = tileIndex;
const { id, things } = columns;

const GRID = phrase("\nGrid:");
const RULES = phrase("\nRules:");
const LINE = phrase("\n  ");
const EMPTY = phrase(".");
const PLUS = phrase("+");
const FACING_PHRASES = FACINGS.map((name) => phrase(`:${name}`));

/** The properties that make a thing show its facing; none while no thing can have them, which spares judging. */
let showingFacing = 0;

function putCell(tile: number): void {
  let index = firstOn[tile];
  if (index === Thing.None) put(EMPTY);
  while (index !== Thing.None) {
    const thing = things[index];
    putThing(thing, id[detailOf(thing)]);
    if (propertiesOf[index] & showingFacing) put(FACING_PHRASES[facingOf(thing)]);
    index = nextOnTile[index];
    if (index !== Thing.None) put(PLUS);
  }
}

function putRow(y: number): void {
  put(LINE);
  const last = tileAt(setup.width - 1, y);
  for (let tile = tileAt(0, y); tile < last; tile++) {
    if (firstOn[tile] === Thing.None) {
      putEmptyCell();
      continue;
    }
    const start = position();
    putCell(tile);
    endCell(start);
  }
  putCell(last);
}

// Most commands leave the rules as they are, so their text is kept.
let rulesText: Phrase;
let printedEdition: number | undefined;

/** OUT-2 */
export function putGrid(): void {
  readRules();
  indexTiles();
  const mayShowFacing = (kindsThatMayBe[Property.Move] | kindsThatMayBe[Property.Shift]) !== 0;
  showingFacing = mayShowFacing ? Is.Move | Is.Shift : 0;
  if (mayShowFacing) judge();
  put(GRID);
  for (let y = 0; y < setup.height; y++) putRow(y);
  if (printedEdition !== spelled.edition) {
    printedEdition = spelled.edition;
    const start = position();
    put(RULES);
    putRules();
    rulesText = takePhrase(start);
  }
  put(rulesText);
}
