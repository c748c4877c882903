import type { AnyCase } from "./case.js";
import { badInput } from "./errors.js";
import type { Generated, GenerateOptions, LoadedGame } from "./game.js";
import { inHook } from "./hooks.js";
import { Random } from "./random.js";
import { listed } from "./words.js";

const DEFAULT_MOVES = 40;

/** A generated case. With `moves`, an engine still has to add so many legal moves to its script. */
export type Unplayed = AnyCase & { moves?: number };

export function takesPureFunctions({ engines = {} }: LoadedGame): boolean {
  return Object.values(engines).some((engine) => typeof engine === "function");
}

/** The place of the first engine that lists its legal moves, or -1. */
export function moverOf({ engines = {} }: LoadedGame): number {
  return Object.values(engines).findIndex((engine) => typeof engine === "object" && "moves" in engine);
}

export function caseOf(game: LoadedGame, seed: number, options: GenerateOptions, random = new Random(seed)): Unplayed {
  const made: unknown = inHook("generate", seed, () => game.generate(seed, { ...options, random }));
  const isCase = typeof made === "object" && made !== null && ("setup" in made || "script" in made);
  const wrong = (what: string): Error => badInput(`the game's generate ${what} (seed ${seed})`);
  if (made instanceof Promise) throw wrong("must not be async");
  if (made === undefined) throw wrong("returned nothing");
  if (!isCase && !takesPureFunctions(game)) throw wrong('must return an object with a "setup" and a "script"');
  const generated = (isCase ? made : { setup: made }) as Generated<unknown>;
  const { setup = null, script = [] } = generated;
  if (!Array.isArray(script)) throw wrong('returned a "script" that is no list');
  const plays = generated.script === undefined && moverOf(game) >= 0;
  if (generated.script === undefined && !plays && !takesPureFunctions(game))
    throw wrong(
      `returned no "script", only ${listed(Object.keys(generated).map((key) => `"${key}"`))}, and no engine has "moves"`,
    );
  const origin = { game: game.name, seed, generator: game.version };
  return { ...(plays && { moves: DEFAULT_MOVES }), ...generated, setup, script, origin };
}

/** Throws if the seed gives two different cases, or one that JSON cannot carry. */
export function checkGenerator(game: LoadedGame, seed: number, options: GenerateOptions): void {
  const { setup, script } = caseOf(game, seed, options);
  const place = notJson(setup, "setup") ?? notJson(script, "script");
  if (place) throw badInput(`the game's generate returned what JSON cannot carry: ${place} (seed ${seed})`);
  const again = caseOf(game, seed, options);
  if (JSON.stringify([setup, script]) !== JSON.stringify([again.setup, again.script])) {
    throw badInput(
      `the game's generate is not deterministic: seed ${seed} gave two different cases. Draw only on its "random", not on Math.random or the clock.`,
    );
  }
}

function notJson(value: unknown, path: string): string | undefined {
  if (value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value))
    return undefined;
  if (typeof value !== "object")
    return `${path} is ${typeof value === "number" || value === undefined ? value : `a ${typeof value}`}`;
  const type = Object.prototype.toString.call(value).slice("[object ".length, -1);
  if (type !== "Object" && type !== "Array") return `${path} is a ${type}`;
  for (const [key, inner] of Object.entries(value)) {
    // JSON leaves such a field out, which reads back the same.
    if (inner === undefined && type === "Object") continue;
    const place = notJson(inner, type === "Array" ? `${path}[${key}]` : `${path}.${key}`);
    if (place) return place;
  }
  return undefined;
}
