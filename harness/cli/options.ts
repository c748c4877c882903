/** The flags that several commands share. Each has the name of the library's option, so parsed flags are passed on as they are. */
import { type Argument, type Command, InvalidArgumentError, Option } from "commander";
import { SIZES } from "../core/case.js";
import { messageOf } from "../core/errors.js";
import { DEFAULTS } from "../core/options.js";
import { duration, positiveDuration, wholeNumber } from "../core/values.js";
import { indent } from "../core/words.js";

export interface Subcommand {
  usage: string;
  description: string;
  examples: string[];
  /** The lines at the end of the command's help. */
  note?: string;
  arguments?: Argument[];
  options: (Option | Option[])[];
  action(...argumentsThenFlags: never[]): Promise<void>;
}

export function addSubcommand(program: Command, { usage, description, examples, note, ...own }: Subcommand): void {
  const help = `\nExamples:\n${indent(examples.map((example) => `diffrig ${example}`).join("\n"))}`;
  const command = program.command(usage).description(description);
  for (const argument of own.arguments ?? []) command.addArgument(argument);
  for (const one of own.options.flat()) command.addOption(one);
  command.addHelpText("after", note ? `${help}\n\n${note}` : help).action(own.action as () => Promise<void>);
}

/** Gives each command that makes cases a further flag, whose value goes to the game's `generate`. */
export function addGeneratorFlag(program: Command, added: Option): void {
  for (const command of program.commands.filter(({ options }) => options.includes(GENERATOR[0])))
    command.addOption(added).on(`option:${added.name()}`, (value: string) => {
      command.setOptionValue("own", { ...command.getOptionValue("own"), [added.attributeName()]: value });
    });
}

type Reader<T> = (text: string, earlier: T) => T;

/** Commander names the option and the value in front of the reader's message. */
export function parser<T>(read: Reader<T>): Reader<T> {
  return (text, earlier) => {
    try {
      return read(text, earlier);
    } catch (error) {
      throw new InvalidArgumentError(messageOf(error));
    }
  };
}

export function option<T>(flags: string, description: string, read?: Reader<T>): Option {
  return read ? new Option(flags, description).argParser(parser(read)) : new Option(flags, description);
}

export const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, text];

/** Takes commas, and the option may repeat. */
export function names(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(",").map((name) => name.trim())];
}

export const AS_JSON = option("--json", "print the result as one JSON object");
export const GAME = option(
  "--game <file>",
  "a JavaScript or TypeScript module whose default export is a game (default: the built-in one)",
);
export const PLANT = option(
  "--plant <bug>",
  "plant a bug in a copy of a built-in engine; may repeat; a:, b: or both: says where",
  repeated,
);
export const SHRINK_TIME = option(
  "--shrink-time <time>",
  "the most time for shrinking one finding; 0 for none (default: a fixed amount of work)",
  duration,
);

export const GENERATOR = [
  option("--only <names>", "use only these mechanics or groups, and what they need", names),
  option("--without <names>", "leave out these mechanics or groups, and what needs them", names),
  option("--focus <names>", "keep these mechanics on in every seed", names),
  option("--size <size>", "how big the cases are").choices(SIZES).default(DEFAULTS.size),
];

export const LIMITS = [
  option("--timeout <time>", "the time for one case", positiveDuration).default(DEFAULTS.timeout, "10s"),
  option("--max-reply <MiB>", "a longer reply is a crash", wholeNumber(1, 500)).default(DEFAULTS.maxReply),
];

export const COMMANDS = [
  option(
    "--a <command>",
    "engine a: a shell command that speaks the batch protocol, or holds {setup} to run once a case",
  ),
  option("--b <command>", "engine b, likewise"),
  option("--c <command>", "a third engine, likewise"),
];

export const ENGINES = [
  ...COMMANDS,
  PLANT,
  option("--against <ref>", "compare --engine with its own build at this git ref"),
  option("--engine <name>", "the engine that --against, --repo, --build and bisect speak of (default: b)"),
  option("--repo <dir>", "that engine's git repository; its command runs there"),
  option("--build <command>", "builds that engine in a copy of its repository"),
  ...LIMITS,
  option("--max-memory <MiB>", "the heap of a function engine", wholeNumber(16, 1e6)).default(DEFAULTS.maxMemory),
];

/** All that decides what a seed's case is, and which engines run it. */
export const SUBJECT = [...ENGINES, ...GENERATOR, GAME];
