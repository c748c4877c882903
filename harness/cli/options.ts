import { type Command, InvalidArgumentError, Option } from "commander";
import { messageOf } from "../core/errors.js";
import { SIZES } from "../core/game.js";
import { DEFAULTS } from "../core/options.js";
import * as values from "../core/values.js";
import { indent } from "../core/words.js";

/** The flags that several commands share. Each has the name of the library's option, so parsed flags are passed on as they are. */

export function subcommand(program: Command, usage: string, description: string, examples: string[]): Command {
  const text = examples.map((example) => `diffrig ${example}`).join("\n");
  return program
    .command(usage)
    .description(description)
    .addHelpText("after", `\nExamples:\n${indent(text)}`);
}

export function withOptions(command: Command, ...groups: Option[][]): Command {
  for (const option of groups.flat()) command.addOption(option);
  return command;
}

/** Commander names the option and the value in front of the reader's message. */
export function parser<T>(read: (text: string, earlier: T) => T): (text: string, earlier: T) => T {
  return (text, earlier) => {
    try {
      return read(text, earlier);
    } catch (error) {
      throw new InvalidArgumentError(messageOf(error));
    }
  };
}

export function option<T>(flags: string, description: string, read: (text: string, earlier: T) => T): Option {
  return new Option(flags, description).argParser(parser(read));
}

export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

/** Takes commas, and the option may repeat. */
export function names(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(",").map((name) => name.trim())];
}

export const jsonOption = (): Option => new Option("--json", "print the result as one JSON object");

export const gameOptions = (): Option[] => [
  new Option(
    "--game <file>",
    "a JavaScript or TypeScript module whose default export is a game (default: the built-in one)",
  ),
];

export const generatorOptions = (): Option[] => [
  option("--only <names>", "use only these mechanics or groups, and what they need", names),
  option("--without <names>", "leave out these mechanics or groups, and what needs them", names),
  option("--focus <names>", "keep these mechanics on in every seed", names),
  new Option("--size <size>", "how big the cases are").choices(SIZES).default(DEFAULTS.size),
];

/** Gives each command that makes cases a further flag, whose value goes to the game's `generate`. */
export function addGeneratorFlag(program: Command, flags: string, description: string): void {
  for (const command of program.commands.filter(({ options }) => options.some(({ long }) => long === "--focus"))) {
    const added = new Option(flags, description);
    const name = added.attributeName();
    command.addOption(added).on(`option:${added.name()}`, (value: string) => {
      command.setOptionValue("own", { ...command.getOptionValue("own"), [name]: value });
    });
  }
}

export const limitOptions = (): Option[] => [
  option("--timeout <time>", "the time for one case", values.positiveDuration).default(DEFAULTS.timeout, "10s"),
  option("--max-reply <MiB>", "a longer reply is a crash", values.wholeNumber(1, 500)).default(DEFAULTS.maxReply),
];

export const commandOptions = (): Option[] => [
  new Option(
    "--a <command>",
    "engine a: a shell command that speaks the batch protocol, or holds {setup} to run once a case",
  ),
  new Option("--b <command>", "engine b, likewise"),
  new Option("--c <command>", "a third engine, likewise"),
];

export const plantOption = (): Option =>
  option(
    "--plant <bug>",
    "plant a bug in a copy of a built-in engine; may repeat; a:, b: or both: says where",
    repeated,
  );

export const engineOptions = (): Option[] => [
  ...commandOptions(),
  plantOption(),
  new Option("--against <ref>", "compare --engine with its own build at this git ref"),
  new Option("--engine <name>", "the engine that --against, --repo, --build and bisect speak of (default: b)"),
  new Option("--repo <dir>", "that engine's git repository; its command runs there"),
  new Option("--build <command>", "builds that engine in a copy of its repository"),
  ...limitOptions(),
  option("--max-memory <MiB>", "the heap of a function engine", values.wholeNumber(16, 1e6)).default(
    DEFAULTS.maxMemory,
  ),
];

export const shrinkOptions = (): Option[] => [
  option(
    "--shrink-time <time>",
    "the most time for shrinking one finding; 0 for none (default: a fixed amount of work)",
    values.duration,
  ),
];
