// Where levels and stock cards come from: files, folders and the values of a library call (CLI-2).
import { TOP } from "./detail.js";
import { Invalid } from "./errors.js";
import { type Level, readLevel } from "./level.js";
import { CardError, LevelError } from "./public-errors.js";
import { type Cards, checkLot, type Stock } from "./registry.js";
import { parseJson } from "./shape.js";

// An `import` of `node:fs` would load all that it exports, streams included.
const { existsSync, readdirSync, readFileSync, statSync } = process.getBuiltinModule("node:fs");
const { join } = process.getBuiltinModule("node:path");
const { fileURLToPath } = process.getBuiltinModule("node:url");

export function readJson(file: string): unknown {
  let text: string;
  try {
    text = readFileSync(file, "utf8").replace(/^\uFEFF/, "");
  } catch (error) {
    throw new Invalid(`${file}: cannot be read: ${(error as Error).message}`);
  }
  return parseJson(text, file);
}

/** The files directly in a folder, as one lot. Throws `Invalid`. */
function readLot(folder: string, registered: Cards, combat: boolean): Cards {
  let files: string[];
  try {
    const names = readdirSync(folder).filter((name) => name.endsWith(".json"));
    files = names
      .sort()
      .map((name) => join(folder, name))
      .filter((file) => statSync(file).isFile());
  } catch (error) {
    throw new Invalid(`${folder}: cannot be read as a card folder: ${(error as Error).message}`);
  }
  const offers = files.map((file) => ({ value: readJson(file), path: `${file}: card` }));
  return checkLot(offers, registered, combat);
}

/** These cards serve every level, so none of them may need combat (COM-1). */
function readCardFolder(folder: string): Cards {
  try {
    return readLot(folder, new Map(), false);
  } catch (error) {
    throw error instanceof Invalid ? new CardError(error.message) : error;
  }
}

/** COM-2. Throws `Invalid`, because bad combat cards spoil only the level that wants them. */
function withCombatCards(cardFolder: string, stock: Cards): Cards {
  const folder = join(cardFolder, "combat");
  if (!existsSync(folder) || !statSync(folder).isDirectory()) return stock;
  return new Map([...stock, ...readLot(folder, stock, true)]);
}

/** Each lot is read once, when it is first wanted. */
function stockIn(folder: string): Stock {
  let stock: Cards | undefined;
  let withCombat: Cards | undefined;
  return (combat) => {
    stock ??= readCardFolder(folder);
    if (!combat) return stock;
    withCombat ??= withCombatCards(folder, stock);
    return withCombat;
  };
}

const bundled = stockIn(fileURLToPath(new URL("../../cards", import.meta.url)));

/** A named folder is read and checked at once, the bundled one only when a level first wants it. */
export function stockCards(folder: string | undefined): Stock {
  if (folder === undefined) return bundled;
  const stock = stockIn(folder);
  stock(false);
  return stock;
}

/** Runs `read`, and turns what it finds invalid into a `LevelError` whose message starts with `prefix`. */
export function asLevel<Result>(prefix: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof Invalid ? new LevelError(prefix + error.message) : error;
  }
}

/** The level is copied through JSON, so that the caller's later changes do not reach the game. */
export function levelFromValue(value: unknown, stock: Stock): Level {
  return asLevel("", () => readLevel(parseJson(jsonOf(value), TOP), stock));
}

export function jsonOf(value: unknown): string {
  try {
    return JSON.stringify(value) ?? "null";
  } catch (error) {
    throw new Invalid(`cannot be written as JSON: ${(error as Error).message}`);
  }
}
