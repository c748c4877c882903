/** A call's options for the generator and for the engines, as a run records them: without the defaults. */
import { type GeneratorChoice, SIZES } from "./case.js";
import { badInput, RigError } from "./errors.js";
import type { GenerateOptions, LoadedGame } from "./game.js";
import { expand, selectMechanics } from "./mechanics.js";
import { DEFAULTS, type EngineOptions } from "./options.js";
import type { EngineChoice } from "./result.js";
import { positiveDuration, read } from "./values.js";

/** Picks the generator's options out of a call's. */
export function choiceOf({ only, without, focus, size, own }: GeneratorChoice): GeneratorChoice {
  return withoutDefaults({ only, without, focus, size, own });
}

export function generatorFlags({ own, ...choice }: GeneratorChoice = {}): string[] {
  return Object.entries({ ...choice, ...own }).flatMap(([name, value]) => [`--${name}`, String(value)]);
}

const resolved = new WeakMap<GeneratorChoice, { game: LoadedGame; options: GenerateOptions }>();

/** What `generate` is given for this choice. It throws if the choice does not fit the game. */
export function generateOptions(game: LoadedGame, choice: GeneratorChoice): GenerateOptions {
  const known = resolved.get(choice);
  if (known && known.game.mechanics === game.mechanics) return known.options;
  const { only, without, size = DEFAULTS.size, own } = choice;
  if (!SIZES.includes(size)) throw badInput(`size: must be one of ${SIZES.join(", ")}`);
  const all = game.mechanics ?? [];
  const focus = choice.focus?.flatMap((name) => expand(all, name, "--focus"));
  const mechanics = selectMechanics(all, only && [...only, ...(focus ?? [])], without);
  const lost = focus?.find((name) => !mechanics.includes(name));
  if (lost) throw badInput(`--focus: --without leaves ${lost} out`);
  const options = { mechanics, ...(focus && { focus }), size, ...own };
  resolved.set(choice, { game, options });
  return options;
}

/** Returns the call's choice, once the rig and the game have both accepted it. */
export async function checkedChoice(game: LoadedGame, given: GeneratorChoice): Promise<GeneratorChoice> {
  const choice = choiceOf(given);
  const options = generateOptions(game, choice);
  await game
    .checkOptions?.(options)
    .catch((error) => Promise.reject(error?.name === "RigError" ? error : badInput(error?.message)));
  return choice;
}

/** While mechanics are avoided, the multiples of this still have them. It is a prime, so that every shard has its share. */
export const UNAVOIDED_EVERY = 11;

/** The choice with these mechanics added to its `without`. */
export function avoiding(choice: GeneratorChoice, avoided: readonly string[]): GeneratorChoice {
  return choiceOf({ ...choice, without: [...(choice.without ?? []), ...avoided] });
}

/** Those of the mechanics that can be avoided. One cannot if `--focus` needs it, or if no mechanic would be left. */
export function avoidable(game: LoadedGame, choice: GeneratorChoice, wanted: readonly string[]): string[] {
  const avoided: string[] = [];
  for (const name of new Set(wanted)) {
    try {
      generateOptions(game, avoiding(choice, [...avoided, name]));
      avoided.push(name);
    } catch (error) {
      if (!(error instanceof RigError)) throw error;
    }
  }
  return avoided;
}

/** Picks the engines' options out of a call's. A game that was given as an object has no name to record. */
export function engineChoiceOf(given: EngineOptions): EngineChoice {
  const { a, b, c, engine, against, repo, build, plant, maxReply, maxMemory } = given;
  const game = typeof given.game === "string" ? given.game : undefined;
  const timeout = read("timeout", given.timeout, positiveDuration);
  return withoutDefaults({ game, a, b, c, engine, against, repo, build, plant, timeout, maxReply, maxMemory });
}

/** The flags with which `replay` runs the same engines. */
export function replayFlags(given: EngineOptions): string[] {
  return Object.entries(engineChoiceOf(given)).flatMap(([name, value]) => {
    const flag = `--${name.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`)}`;
    return [value].flat().flatMap((one) => [flag, name === "timeout" ? `${one}ms` : String(one)]);
  });
}

function withoutDefaults<T extends object>(options: T): T {
  const defaults: Record<string, unknown> = DEFAULTS;
  return Object.fromEntries(
    Object.entries(options).filter(([name, value]) => value !== undefined && value !== defaults[name]),
  ) as T;
}
