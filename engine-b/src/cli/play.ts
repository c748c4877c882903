import type { CardFolder } from "../card-folder.js";
import { compileCards } from "../cards/compile-card.js";
import { lotFault } from "../cards/registry.js";
import { History } from "../commands/history.js";
import { runLine } from "../commands/line.js";
import { type Case, isCaseFile, readCaseFile } from "../input/case.js";
import { asInvalid, explain, Invalid } from "../input/faults.js";
import type { Fields } from "../input/fields.js";
import { readJsonFile } from "../input/files.js";
import { loadLevel } from "../input/level.js";
import { LevelError } from "../library/errors.js";
import { putPosition } from "../print/frame.js";
import { textOf } from "../print/text.js";
import { setup } from "../state/memory.js";
import { isInputTerminal, readLines, writeOut } from "./stdio.js";

/** Why a `define` was refused, which its frame does not say. */
function explainDefine(line: string): string {
  let card: unknown;
  try {
    card = JSON.parse(line.trim().slice("define".length));
    return explain(asInvalid(lotFault(compileCards([card]), setup.combat)), card, "card");
  } catch (error) {
    return error instanceof SyntaxError ? error.message : explain(asInvalid(error), card, "card");
  }
}

/** Runs one step of reading a file, and names the file and the field if it finds a fault. */
function checked<Result>(path: string | undefined, file: unknown, whole: string, step: () => Result): Result {
  try {
    return step();
  } catch (error) {
    throw new LevelError(`${path}: ${explain(asInvalid(error), file, whole)}`);
  }
}

/** Prints the start frame of the level in memory. */
function startGame(): History {
  const history = new History();
  writeOut(Buffer.from(`${textOf(putPosition)}\n`));
  return history;
}

/** `origin` starts a message about a line that came from a file. */
function playLine(history: History, line: string, origin = ""): void {
  const frame = textOf(() => runLine(history, line, true));
  if (frame !== "") writeOut(Buffer.from(`\n${frame}\n`));
  if (frame.endsWith("\nError: invalid card")) console.error(`${origin}define: ${explainDefine(line)}`);
}

/** The frames are built and dropped, since a bug that carries over may lie in the printing. */
function playUnseen({ setup: level, script }: Case, folder: CardFolder): void {
  try {
    loadLevel(level, folder);
  } catch (error) {
    if (error instanceof Invalid) return;
    throw error;
  }
  const history = new History();
  textOf(putPosition);
  for (const line of script) textOf(() => runLine(history, line, true));
}

function startLevel(path: string | undefined, level: unknown, folder: CardFolder): History {
  checked(path, level, "level", () => loadLevel(level, folder));
  return startGame();
}

/** CLI-7 */
function startCase(path: string | undefined, file: Fields, folder: CardFolder): History {
  const { before, setup: level, script } = checked(path, file, "case", () => readCaseFile(file));
  for (const earlier of before) playUnseen(earlier, folder);
  checked(path, file, "setup", () => loadLevel(level, folder));
  const history = startGame();
  for (const [index, line] of script.entries()) playLine(history, line, `${path}: script[${index}]: `);
  // Without this, waiting for input would look like a hang.
  if (isInputTerminal()) console.error("You may type more commands. Ctrl-D ends.");
  return history;
}

/** CLI-1 */
export function play(path: string | undefined, folder: CardFolder): void {
  const file = path === undefined ? {} : readJsonFile(path, LevelError);
  const history = isCaseFile(file) ? startCase(path, file, folder) : startLevel(path, file, folder);
  readLines((line) => playLine(history, line));
}
