// The command line (CLI-1 to CLI-3, CLI-7).
import { reply } from "./batch.js";
import { REQUESTS_BEFORE_TUNING, tuneV8 } from "./compiler.js";
import { levelFromValue, stockCards } from "./files.js";
import { inputLines, printLine } from "./lines.js";
import { playFile, playLevel } from "./play.js";
import { CardError, LevelError } from "./public-errors.js";
import type { Stock } from "./registry.js";
import { directChunks, writeDirectly } from "./stdio.js";

const { parseArgs } = process.getBuiltinModule("node:util");

const USAGE = `Usage: spellgrid-a play [LEVEL.json | CASE.json] [--cards DIR]
       spellgrid-a batch [--cards DIR]

  play          Print the level's start frame, then the frame of each command on standard input.
                A case file, such as a finding's, has the level in "setup". Its "script" is played before
                standard input, and the cases in its "before" are played first of all and print nothing.
  batch         Answer one JSON request a line with one JSON reply a line.

Options:
  --cards DIR   Use the .json files in DIR in place of the stock cards, and those in DIR/combat as the combat cards.
  -h, --help    Print this text.

Commands of play:
  up, down, left, right, wait            play CARD [on TARGET] [slot N]
  end                                    power [on TARGET]
  choose N, choose "NAME"                undo, save, load
  summon P "NAME" [slot N] [at X,Y]      give P "NAME"
  damage N TARGET...                     destroy TARGET...
  draw P                                 place THING X,Y
  define JSON                            assemble "BASE" "DONOR" top|bottom
  attack TARGET TARGET, in a level with "combat": true
A CARD is #ID or "NAME". A TARGET is hero0, hero1, #ID or "NAME". P is 0 or 1.

Examples:
  printf 'right\\nundo\\n' | spellgrid-a play level.json
  spellgrid-a play case.json
  echo 'damage 3 hero1' | spellgrid-a play
  echo '{"id":1,"setup":{"grid":["BABA IS YOU","baba . ."]},"script":["right"]}' | spellgrid-a batch

Exit code: 0 when input ends; 2 for an invalid call, level, case file or card folder.`;

class UsageError extends Error {
  constructor(cause: string) {
    super(`${cause} (see spellgrid-a --help)`);
  }
}

/** CLI-2: help wins even over an invalid call. After `--` nothing is an option. */
function asksForHelp(args: string[]): boolean {
  const options = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  return options.includes("--help") || options.includes("-h");
}

function readArguments(args: string[]): { values: { cards?: string }; positionals: string[] } {
  try {
    return parseArgs({ args, options: { cards: { type: "string" } }, allowPositionals: true });
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}

async function batch(stock: Stock): Promise<void> {
  let answered = 0;
  for await (const line of inputLines(directChunks())) {
    await writeDirectly(reply(line, stock));
    if (++answered === REQUESTS_BEFORE_TUNING) tuneV8();
  }
}

async function run(args: string[]): Promise<void> {
  if (asksForHelp(args)) return printLine(USAGE);
  const { values, positionals } = readArguments(args);
  const [mode, ...files] = positionals;
  if (mode !== "play" && mode !== "batch") {
    throw new UsageError(`expected play or batch, got ${mode === undefined ? "nothing" : JSON.stringify(mode)}`);
  }
  const surplus = files[mode === "play" ? 1 : 0];
  if (surplus !== undefined) throw new UsageError(`unexpected argument ${JSON.stringify(surplus)}`);

  const stock = stockCards(values.cards);
  if (mode === "batch") return batch(stock);
  return files.length > 0 ? playFile(files[0], stock) : playLevel(levelFromValue({}, stock));
}

export async function main(args: string[]): Promise<void> {
  try {
    await run(args);
  } catch (error) {
    if (!(error instanceof UsageError || error instanceof LevelError || error instanceof CardError)) throw error;
    console.error(`spellgrid-a: ${error.message}`);
    process.exitCode = 2;
  }
}
