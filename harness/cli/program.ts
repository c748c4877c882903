import { Command, CommanderError, InvalidArgumentError } from "commander";
import { UserError } from "../core/errors.js";
import type { Game } from "../core/game.js";
import { PACKAGE } from "../files/package.js";
import { visible } from "../reports/exhibit.js";
import { addGen, addKeep, addReplay, addShrink } from "./cases.js";
import { addPower, addReach } from "./measure.js";
import { addMerge } from "./merge.js";
import { addRun } from "./run.js";

const CANNOT_WORK = 2;

/** The commands that work for any game. */
export function createProgram(builtIn: Game): Command {
  const program = new Command("diffrig")
    .description("Feeds two engines the same generated cases, and shrinks any difference in their text.")
    .version(PACKAGE.version)
    .exitOverride()
    .addHelpText(
      "after",
      '\nExit 0: nothing found. 1: a finding. 2: the rig could not do its job.\n"diffrig COMMAND --help" has examples.',
    );
  for (const add of [addRun, addGen, addReplay, addShrink, addKeep, addReach, addPower, addMerge])
    add(program, builtIn);
  return program;
}

export async function runProgram(program: Command): Promise<void> {
  // The reader has gone, as `head` does.
  process.stdout.on("error", () => process.exit());
  try {
    await program.parseAsync();
  } catch (error) {
    // Commander has printed its own.
    const printed = error instanceof CommanderError && !(error instanceof InvalidArgumentError);
    const expected =
      error instanceof UserError || (error instanceof Error && ("syscall" in error || error instanceof CommanderError));
    if (!printed) console.error(expected ? visible(`diffrig: ${error.message}`) : error);
    process.exit(printed && error.exitCode === 0 ? 0 : CANNOT_WORK);
  }
}
