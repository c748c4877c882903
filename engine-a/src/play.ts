// Plays a level or a case file, and then standard input (CLI-1, CLI-7).
import { type Case, isCaseFile, readCaseFile } from "./case-file.js";
import * as detail from "./detail.js";
import { Invalid } from "./errors.js";
import { asLevel, readJson } from "./files.js";
import { lineFrame, positionFrame } from "./frame.js";
import { type Level, readLevel } from "./level.js";
import { inputLines, printLine } from "./lines.js";
import { LevelError } from "./public-errors.js";
import type { Stock } from "./registry.js";
import { Session } from "./session.js";

async function start(level: Level): Promise<Session> {
  const session = new Session(level);
  await printLine(positionFrame(session.state));
  return session;
}

/** `source` tells standard error where the line stands, if that is in a file. */
async function playLine(session: Session, line: string, source = ""): Promise<void> {
  const outcome = session.runLine(line);
  if (!outcome) return;
  await printLine(`\n${lineFrame(session.state, outcome)}`);
  if (outcome.refusal?.cause) console.error(`spellgrid-a: ${source}${outcome.refusal.cause.message}`);
}

async function playInput(session: Session): Promise<void> {
  for await (const line of inputLines()) await playLine(session, line);
}

/** A case's level, or what is wrong with it. */
function levelOf({ setup }: Case, stock: Stock): Level | Invalid {
  try {
    return readLevel(setup, stock);
  } catch (error) {
    if (!(error instanceof Invalid)) throw error;
    return new Invalid(detail.inSetup(error.message));
  }
}

function playSilently(earlier: Case, stock: Stock): void {
  const level = levelOf(earlier, stock);
  if (level instanceof Invalid) return;
  const session = new Session(level);
  for (const line of earlier.script) session.runLine(line);
}

async function playCase(file: string, value: Record<string, unknown>, stock: Stock): Promise<void> {
  const stored = asLevel(`${file}: `, () => readCaseFile(value));
  // The file's own level is read after these, as in a batch, so that a leak between cases shows here too.
  for (const earlier of stored.before) playSilently(earlier, stock);
  const level = levelOf(stored, stock);
  if (level instanceof Invalid) throw new LevelError(`${file}: ${level.message}`);

  const session = await start(level);
  for (const [index, line] of stored.script.entries()) {
    await playLine(session, line, `${file}: ${detail.at("script", index)}: `);
  }
  // Without this, waiting for input looks like a hang.
  if (process.stdin.isTTY) console.error("spellgrid-a: you may type more commands; Ctrl-D ends");
  await playInput(session);
}

export async function playLevel(level: Level): Promise<void> {
  await playInput(await start(level));
}

/** Throws `LevelError` for an invalid file, before anything is printed. */
export async function playFile(file: string, stock: Stock): Promise<void> {
  const value = asLevel("", () => readJson(file));
  if (isCaseFile(value)) return playCase(file, value, stock);
  return playLevel(asLevel(`${file}: `, () => readLevel(value, stock)));
}
