import { compileCards } from "./cards/compile-card.js";
import { type Lot, lastLot, moveToLot, NO_CARDS, registerOrThrow } from "./cards/registry.js";
import { asInvalid, Invalid, pathTo } from "./input/faults.js";
import { onFile, readJsonFile } from "./input/files.js";
import { CardError } from "./library/errors.js";

// An import of node:fs would also load its streams, at every start.
const { readdirSync, statSync } = process.getBuiltinModule("node:fs");
const { join } = process.getBuiltinModule("node:path");
const { fileURLToPath } = process.getBuiltinModule("node:url");

/** CLI-2. Registers the folder's cards as the next lot after `parent`. */
function loadFolder(folder: string, parent: Lot, combat: boolean): Lot {
  const paths = onFile(folder, CardError, () => readdirSync(folder, { withFileTypes: true }))
    .filter(({ name }) => name.endsWith(".json"))
    .sort((first, second) => (first.name < second.name ? -1 : 1))
    .map((entry) => ({ entry, path: join(folder, entry.name) }))
    // Only a link needs a call to learn what it is.
    .filter(({ entry, path }) =>
      (entry.isSymbolicLink() ? onFile(path, CardError, () => statSync(path)) : entry).isFile(),
    )
    .map(({ path }) => path);
  const cards = paths.map((path) => readJsonFile(path, CardError));
  try {
    moveToLot(parent);
    registerOrThrow(compileCards(cards), combat);
    return lastLot;
  } catch (error) {
    const invalid = asInvalid(error);
    const index = invalid.holder === cards ? Number(invalid.key) : cards.findIndex((card) => pathTo(invalid, card));
    throw new CardError(`${paths[index]}: ${pathTo(invalid, cards[index]) ?? "card"}: ${invalid.message}`);
  }
}

/** A card folder without the folder `combat` has no combat cards. */
function loadCombatFolder(folder: string, stock: Lot): Lot {
  const isThere = onFile(folder, CardError, () => statSync(folder, { throwIfNoEntry: false })?.isDirectory());
  return isThere ? loadFolder(folder, stock, true) : stock;
}

/** The cards that a level starts from. Each lot is read once, when it is first wanted. */
export class CardFolder {
  private stock: Lot | undefined = undefined;
  private combat: Lot | undefined = undefined;

  constructor(private readonly path: string) {}

  stockCards(): Lot {
    this.stock ??= loadFolder(this.path, NO_CARDS, false);
    return this.stock;
  }

  /** COM-2: a fault in the combat cards is a fault of the level that asks for them. */
  withCombatCards(level: object): Lot {
    const stock = this.stockCards();
    try {
      this.combat ??= loadCombatFolder(join(this.path, "combat"), stock);
      return this.combat;
    } catch (error) {
      throw error instanceof CardError ? new Invalid(level, "combat", error.message) : error;
    }
  }
}

/** This file stands beside cli.ts, so the path holds in the bundle too. */
const PACKAGE_FOLDER = new CardFolder(fileURLToPath(new URL("../../cards", import.meta.url)));

/** A named folder is read at once, since an invalid one must be refused before any output (CLI-2). */
export function openCardFolder(path: string | undefined): CardFolder {
  if (path === undefined) return PACKAGE_FOLDER;
  const folder = new CardFolder(path);
  folder.stockCards();
  return folder;
}
