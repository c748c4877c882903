import { statSync } from "node:fs";
import { join } from "node:path";
import { type Card, isNode } from "../generators/model.js";
import { badInput } from "../harness/core/errors.js";
import { filesIn } from "../harness/files/cases.js";
import { readJson } from "../harness/files/json.js";
import { PACKAGE } from "../harness/files/package.js";

export const STOCK_FOLDER = join(PACKAGE.root, "cards");

/** The folder inside a card folder that holds the cards for levels with combat (COM-2). */
export function combatFolderIn(folder: string): string | undefined {
  return statSync(join(folder, "combat"), { throwIfNoEntry: false })?.isDirectory()
    ? join(folder, "combat")
    : undefined;
}

const wholeFolders = new Map<string, ReadonlyMap<string, Card>>();

/** A folder's cards, with its combat cards. */
export function allCardsIn(folder: string): ReadonlyMap<string, Card> {
  let cards = wholeFolders.get(folder);
  if (!cards) {
    const combat = combatFolderIn(folder);
    cards = new Map([...cardsIn(folder), ...(combat ? cardsIn(combat) : [])]);
    wholeFolders.set(folder, cards);
  }
  return cards;
}

const folders = new Map<string, ReadonlyMap<string, Card>>();

/** By name. Only what the generators rely on is checked here; an engine judges the rest. */
export function cardsIn(folder: string): ReadonlyMap<string, Card> {
  const known = folders.get(folder);
  if (known) return known;
  const cards = new Map<string, Card>();
  for (const file of filesIn(folder, ".json")) {
    const read = readJson(file);
    if (!isNode(read)) throw badInput(`${file}: a card must be a JSON object`);
    const { $schema: _, ...card } = read;
    if (typeof card.name !== "string") throw badInput(`${file}: name: must be a string`);
    if (!Array.isArray(card.text) || !card.text.every(isNode))
      throw badInput(`${file}: text: must be a list of clauses`);
    if (cards.has(card.name))
      throw badInput(`${file}: name: another file in the folder is also named ${JSON.stringify(card.name)}`);
    cards.set(card.name, card as unknown as Card);
  }
  folders.set(folder, cards);
  return cards;
}
