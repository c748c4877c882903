import { openCardFolder } from "../card-folder.js";
import { CardError, LevelError } from "../library/errors.js";
import { batch } from "./batch.js";
import { play } from "./play.js";
import { StdioError, writeOut } from "./stdio.js";

const { parseArgs } = process.getBuiltinModule("node:util");

const USAGE = `spellgrid-b: the table-driven SpellGrid engine

Usage:
  spellgrid-b play [LEVEL.json] [--cards DIR]   read commands, one a line, and print a frame for each
  spellgrid-b play CASE.json [--cards DIR]      play the script of a case file, then read more commands
  spellgrid-b batch [--cards DIR]               read JSON requests, one a line, and write a reply for each

Options:
  --cards DIR   use the .json files of this folder in place of the stock cards
  -h, --help    show this text

A case file, such as a finding's, is a JSON object with "setup" (the level), and perhaps "script" (a list of
commands) and "before" (cases that are played first and print nothing).

Commands of play:
  up | down | left | right | wait               end | undo | save | load
  play CARD [on TARGET] [slot N]                power [on TARGET]
  attack TARGET TARGET                          (in a level with "combat": true)
  choose N | choose "NAME"                      summon P "NAME" [slot N] [at X,Y]
  give P "NAME" | draw P                        damage N TARGET... | destroy TARGET...
  place THING X,Y | define JSON                 assemble "BASE" "DONOR" top|bottom

Examples:
  printf 'right\\nundo\\n' | spellgrid-b play level.json
  spellgrid-b play case.json < /dev/null
  echo '{"id":1,"setup":{"grid":["BABA IS YOU","baba . ."]},"script":["right"]}' | spellgrid-b batch

The exit code is 0 when input ends, and 2 for an invalid call, level, case file or card folder.
`;

class UsageError extends Error {
  constructor(cause: string) {
    super(`${cause}\nTry "spellgrid-b --help".`);
  }
}

function parseCall(args: string[]): { cards?: string; positionals: string[] } {
  try {
    const options = { cards: { type: "string" } } as const;
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    return { ...values, positionals };
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}

/** CLI-2: asking for help wins over any fault in the call. After `--` nothing is an option. */
function asksForHelp(args: string[]): boolean {
  const options = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  return options.includes("--help") || options.includes("-h");
}

function runCall(args: string[]): void {
  const { cards, positionals } = parseCall(args);
  const [mode, ...files] = positionals;
  if (mode === "batch") {
    if (files.length > 0) throw new UsageError(`batch reads standard input and takes no file, but got "${files[0]}"`);
    batch(openCardFolder(cards));
  } else if (mode === "play") {
    if (files.length > 1) throw new UsageError(`play takes one level or case file, but got ${files.length}`);
    play(files[0], openCardFolder(cards));
  } else {
    throw new UsageError(mode === undefined ? "say play or batch" : `unknown command "${mode}": say play or batch`);
  }
}

/** Returns the exit code. */
export function main(args: string[]): number {
  try {
    if (asksForHelp(args)) writeOut(Buffer.from(USAGE));
    else runCall(args);
    return 0;
  } catch (error) {
    if (![UsageError, LevelError, CardError, StdioError].some((type) => error instanceof type)) throw error;
    console.error(`spellgrid-b: ${(error as Error).message}`);
    return 2;
  }
}
