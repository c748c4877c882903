import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { compileCards } from "./cards/compile-card.js";
import { type Lot, lastLot, moveToLot, NO_CARDS, registerOrThrow } from "./cards/registry.js";
import { asInvalid, pathTo } from "./input/faults.js";
import { onFile, readJsonFile } from "./input/files.js";
import { CardError } from "./library/errors.js";

// An import of node:fs would also load its streams, at every start.
const { readdirSync, statSync } = process.getBuiltinModule("node:fs");

/** CLI-2. Leaves the folder's cards as the only registered ones. */
export function loadFolder(folder: string): Lot {
  const paths = onFile(folder, CardError, () => readdirSync(folder))
    .filter((name) => name.endsWith(".json"))
    .sort()
    .map((name) => join(folder, name))
    .filter((path) => onFile(path, CardError, () => statSync(path).isFile()));
  const cards = paths.map((path) => readJsonFile(path, CardError));
  try {
    moveToLot(NO_CARDS);
    registerOrThrow(compileCards(cards));
    return lastLot;
  } catch (error) {
    const invalid = asInvalid(error);
    const index = invalid.holder === cards ? Number(invalid.key) : cards.findIndex((card) => pathTo(invalid, card));
    throw new CardError(`${paths[index]}: ${pathTo(invalid, cards[index]) ?? "card"}: ${invalid.message}`);
  }
}

let stock: Lot | undefined;

/** Gives the cards that a level starts from. A named folder is read now, the stock cards when a level first wants them. */
export function cardSource(folder: string | undefined): () => Lot {
  if (folder === undefined) return stockCards;
  const lot = loadFolder(folder);
  return () => lot;
}

/** This file stands beside cli.ts, so the path holds in the bundle too. */
function stockCards(): Lot {
  stock ??= loadFolder(fileURLToPath(new URL("../../cards", import.meta.url)));
  return stock;
}
