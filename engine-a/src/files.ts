// Where levels and stock cards come from: files, folders and the values of a library call (CLI-2).
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { TOP } from "./detail.js";
import { Invalid } from "./errors.js";
import { type Level, readLevel } from "./level.js";
import { CardError, LevelError } from "./public-errors.js";
import { type Cards, checkLot } from "./registry.js";
import { parseJson } from "./shape.js";

function readJson(file: string): unknown {
  let text: string;
  try {
    text = readFileSync(file, "utf8").replace(/^\uFEFF/, "");
  } catch (error) {
    throw new Invalid(`${file}: cannot be read: ${(error as Error).message}`);
  }
  return parseJson(text, file);
}

function readCardFolder(folder: string): Cards {
  try {
    const names = readdirSync(folder).filter((name) => name.endsWith(".json"));
    const files = names.sort().map((name) => join(folder, name));
    const offers = files
      .filter((file) => statSync(file).isFile())
      .map((file) => ({ value: readJson(file), path: `${file}: card` }));
    return checkLot(offers, new Map());
  } catch (error) {
    const { message } = error as Error;
    throw new CardError(error instanceof Invalid ? message : `${folder}: cannot be read as a card folder: ${message}`);
  }
}

let bundled: Cards | undefined;

/** A named folder is read and checked at once, the bundled one only when a level first wants it. */
export function stockCards(folder: string | undefined): () => Cards {
  if (folder === undefined) {
    return () => {
      bundled ??= readCardFolder(fileURLToPath(new URL("../../cards", import.meta.url)));
      return bundled;
    };
  }
  const cards = readCardFolder(folder);
  return () => cards;
}

/** Runs `read`, and turns what it finds invalid into a `LevelError` whose message starts with `prefix`. */
function asLevel<Result>(prefix: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof Invalid ? new LevelError(prefix + error.message) : error;
  }
}

export function levelFromFile(file: string, stock: () => Cards): Level {
  const value = asLevel("", () => readJson(file));
  return asLevel(`${file}: `, () => readLevel(value, stock));
}

/** The level is copied through JSON, so that the caller's later changes do not reach the game. */
export function levelFromValue(value: unknown, stock: () => Cards): Level {
  return asLevel("", () => readLevel(parseJson(jsonOf(value), TOP), stock));
}

export function jsonOf(value: unknown): string {
  try {
    return JSON.stringify(value) ?? "null";
  } catch (error) {
    throw new Invalid(`cannot be written as JSON: ${(error as Error).message}`);
  }
}
