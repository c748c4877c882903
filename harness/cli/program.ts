import { parseArgs } from "node:util";
import { Command, CommanderError } from "commander";
import { DEFAULTS } from "../core/options.js";
import { reserveOutput } from "../engines/serve.js";
import { PACKAGE } from "../files/package.js";
import { voidReports } from "../run/publish.js";
import { explain, gen, shrink } from "./cases.js";
import { bisect, keep, known } from "./follow-up.js";
import { power, reach } from "./measure.js";
import { init, nightly } from "./nightly.js";
import { addSubcommand } from "./options.js";
import { CANNOT_WORK, errorText, exitWhenWritten, guardOutput } from "./output.js";
import { replant } from "./replant.js";
import { replay } from "./replay.js";
import { merge, run } from "./run.js";

/** The commands that work for any game. */
export function createProgram(): Command {
  const program = new Command("diffrig")
    .description("Feeds two engines the same generated cases, and shrinks any difference in their text.")
    .version(PACKAGE.version)
    .exitOverride()
    // What a user's game prints, such as a library's banner, must not get into JSON.
    .hook("preAction", (_, command) => void (command.opts().game !== undefined && reserveOutput()))
    .addHelpText(
      "after",
      '\nExit 0: nothing found. 1: a finding. 2: the rig could not do its job.\n"diffrig COMMAND --help" has examples.',
    );
  for (const command of [
    init,
    run,
    nightly,
    gen,
    replay,
    shrink,
    explain,
    bisect,
    keep,
    known,
    reach,
    power,
    replant,
    merge,
  ])
    addSubcommand(program, command);
  return program;
}

export async function runProgram(program: Command): Promise<never> {
  guardOutput();
  // Node would exit with 1 after an uncaught error, which passes for a finding, and with 0 or 13 if the work stalls.
  process.on("uncaughtException", (error) => {
    console.error(error);
    process.exit(CANNOT_WORK);
  });
  process.on("beforeExit", () => {
    console.error("diffrig: a function of the game or of an engine waits for something that never comes");
    process.exit(CANNOT_WORK);
  });
  try {
    await program.parseAsync();
  } catch (error) {
    // Commander has already printed its message.
    if (!(error instanceof CommanderError)) console.error(errorText(error));
    else if (error.exitCode !== 0) voidReportsOfBadCall();
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : CANNOT_WORK;
  }
  return exitWhenWritten();
}

/** A call with a mistyped flag must not leave the last run's green reports to stand for its own. */
function voidReportsOfBadCall(): void {
  const { values } = parseArgs({ options: { out: { type: "string", default: DEFAULTS.out } }, strict: false });
  if (["run", "merge"].includes(process.argv[2]) && typeof values.out === "string") voidReports(values.out);
}
