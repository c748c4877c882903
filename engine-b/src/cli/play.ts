import type { CardFolder } from "../card-folder.js";
import { compileCards } from "../cards/compile-card.js";
import { lotFault } from "../cards/registry.js";
import { History } from "../commands/history.js";
import { runLine } from "../commands/line.js";
import { asInvalid, explain, explainLevel } from "../input/faults.js";
import { readJsonFile } from "../input/files.js";
import { loadLevel } from "../input/level.js";
import { LevelError } from "../library/errors.js";
import { putPosition } from "../print/frame.js";
import { textOf } from "../print/text.js";
import { setup } from "../state/memory.js";
import { readLines, writeOut } from "./stdio.js";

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

/** CLI-1 */
export function play(path: string | undefined, folder: CardFolder): void {
  const level = path === undefined ? {} : readJsonFile(path, LevelError);
  try {
    loadLevel(level, folder);
  } catch (error) {
    throw new LevelError(`${path}: ${explainLevel(error, level)}`);
  }
  const history = new History();
  writeOut(Buffer.from(`${textOf(putPosition)}\n`));
  readLines((line) => {
    const frame = textOf(() => runLine(history, line, true));
    if (frame !== "") writeOut(Buffer.from(`\n${frame}\n`));
    if (frame.endsWith("\nError: invalid card")) console.error(`define: ${explainDefine(line)}`);
  });
}
