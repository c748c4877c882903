import { basename, extname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type Command, Option } from "commander";
import { messageOf, UserError } from "../core/errors.js";
import { type Game, type GenerateOptions, type NamedGame, SIZES, type Size } from "../core/game.js";
import { selectMechanics } from "../core/mechanics.js";
import { indent } from "../core/words.js";
import { DEFAULT_LIMITS, type Limits } from "../engines/engine.js";
import type { Rig } from "../engines/pair.js";
import { type EngineChoice, resolveEngines } from "../engines/spec.js";
import { DEFAULT_SHRINK_MS } from "../findings/triage.js";
import * as values from "./values.js";

export const DEFAULT_OUT = "diffrig-out";
const MEGABYTE = 2 ** 20;

export interface GameFlags {
  game?: string;
}

export interface GeneratorFlags {
  only?: string[];
  without?: string[];
  size: Size;
  cards?: string;
}

export interface LimitFlags {
  timeout: number;
  maxReply: number;
}

export type EngineFlags = EngineChoice & LimitFlags;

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

export function option<T>(flags: string, description: string, parse: (text: string, earlier: T) => T): Option {
  return new Option(flags, description).argParser(parse);
}

export const gameOptions = (): Option[] => [
  new Option("--game <file>", "a module whose default export is a Game (default: SpellGrid)"),
];

export const generatorOptions = (): Option[] => [
  option("--only <names>", "use only these mechanics or groups, and what they need", values.names),
  option("--without <names>", "leave out these mechanics or groups, and what needs them", values.names),
  new Option("--size <size>", "how big the cases are").choices(SIZES).default("medium"),
  new Option("--cards <dir>", "draw on the cards in this folder too"),
];

export const limitOptions = (): Option[] => [
  option("--timeout <time>", "the time for one case", values.positiveDuration).default(DEFAULT_LIMITS.timeoutMs, "10s"),
  option("--max-reply <MiB>", "a longer reply is a crash", values.wholeNumber(1, 500)).default(
    DEFAULT_LIMITS.maxReplyBytes / MEGABYTE,
  ),
];

export const engineOptions = (): Option[] => [
  new Option(
    "--a <command>",
    "engine a: a shell command that speaks the batch protocol, or holds {setup} to run once a case",
  ),
  new Option("--b <command>", "engine b, likewise"),
  option(
    "--plant <bug>",
    "plant a bug in a copy of a built-in engine; may repeat; a:, b: or both: says where",
    values.repeated,
  ),
  ...limitOptions(),
];

export const shrinkOptions = (): Option[] => [
  option("--shrink-time <time>", "the most time for shrinking one finding; 0 for none", values.duration).default(
    DEFAULT_SHRINK_MS,
    "8s",
  ),
];

export async function loadGame(builtIn: Game, { game: file }: GameFlags): Promise<NamedGame> {
  const game: Game | undefined = file === undefined ? builtIn : await importDefault(file);
  if (typeof game?.generate !== "function")
    throw new UserError(`${file}: its default export must be a Game, with a "generate" function`);
  // A game may be an instance of a class, whose methods a spread would lose.
  return Object.assign(game, {
    name: game.name ?? basename(file ?? "", extname(file ?? "")),
    version: game.version ?? 1,
  });
}

async function importDefault(file: string): Promise<Game | undefined> {
  try {
    return (await import(pathToFileURL(resolve(file)).href)).default;
  } catch (error) {
    throw new UserError(`${file}: cannot be loaded as a JavaScript module: ${messageOf(error)}`);
  }
}

export async function generateOptions(
  game: Game,
  { only, without, size, cards }: GeneratorFlags,
): Promise<GenerateOptions> {
  const options = { mechanics: selectMechanics(game.mechanics ?? [], only, without), size, cards };
  await game.checkOptions?.(options);
  return options;
}

export function limitsOf({ timeout, maxReply }: LimitFlags): Limits {
  return { timeoutMs: timeout, maxReplyBytes: maxReply * MEGABYTE };
}

export async function loadRig(builtIn: Game, flags: GameFlags & EngineFlags): Promise<Rig> {
  const game = await loadGame(builtIn, flags);
  return { game, engines: await resolveEngines(game, flags), limits: limitsOf(flags) };
}

/** The flags with which `replay` runs the same engines. */
export function replayFlags({ game, a, b, plant = [], timeout, maxReply }: GameFlags & EngineFlags): string[] {
  const flags: [string, string | undefined][] = [
    ["--game", game],
    ["--a", a],
    ["--b", b],
    ...plant.map((bug): [string, string] => ["--plant", bug]),
    ["--timeout", timeout === DEFAULT_LIMITS.timeoutMs ? undefined : `${timeout}ms`],
    ["--max-reply", maxReply * MEGABYTE === DEFAULT_LIMITS.maxReplyBytes ? undefined : String(maxReply)],
  ];
  return flags.flatMap(([flag, value]) => (value === undefined ? [] : [flag, value]));
}
