/** The one place where a case is made. A run, `gen`, `replay`, `shrink`, `bisect` and `power` all call `make`. */

import { type AnyCase, type GeneratorChoice, type Origin, seedText } from "./case.js";
import { CaseRandom } from "./case-random.js";
import { generateOptions } from "./choices.js";
import { copyOfCase } from "./copies.js";
import { type Reader, RecordingRandom } from "./draws.js";
import { badInput } from "./errors.js";
import type { Game, Generated, LoadedGame, ProgramEngine } from "./game.js";
import { inHook } from "./hooks.js";
import { copyOfJson, isJson, Uncarried } from "./plain-form.js";
import { clip, listed } from "./words.js";
import { inputsOnly, jsonOf, keepingUndefined, withCopiedInputs, writtenCase } from "./written.js";

const DEFAULT_MOVES = 40;
const SEEDS_TO_VARY = 5000;
const SEEDS_TO_FILL = 200;
const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;
/** Whether a value is what a case has under that name. Any other is a part of the input, which no engine would get. */
const CASE_FIELDS = new Map(
  Object.entries({
    setup: () => true,
    script: () => true,
    moves: (value) => typeof value === "number",
    invalid: (value) => typeof value === "boolean",
    keepsUndefined: (value) => typeof value === "boolean",
    malformed: Array.isArray,
    via: (value) => typeof value === "string",
    before: (value) => Array.isArray(value) && value.every((one) => isObject(one) && "script" in one),
    expect: (value) => isObject(value) && ("frames" in value || "error" in value),
    origin: (value) => isObject(value) && "seed" in value,
  } satisfies Record<keyof Generated, (value: unknown) => boolean>),
);

export interface SeedRecipe {
  seed: number;
  /** It asks for the seed's edge case. */
  edge?: boolean;
  options: GeneratorChoice;
}

/** All that it takes to make a case: a seed with its options, or a stored case. It is plain data. */
export type Recipe = SeedRecipe | { case: AnyCase };

/** A case as the generator returned it. `moves` counts the legal moves that an engine has still to add to its script. */
export type Unplayed = AnyCase & { moves?: number };

/** Returns the case's script with that number of random legal moves added. */
export type MovePicker = (unplayed: AnyCase, moves: number) => Promise<unknown[]>;

export async function make(game: LoadedGame, recipe: Recipe, pickMoves: MovePicker): Promise<AnyCase> {
  if ("case" in recipe) return recipe.case;
  return played(generated(game, recipe), pickMoves);
}

export async function played(unplayed: Unplayed, pickMoves: MovePicker): Promise<AnyCase> {
  if (unplayed.moves === undefined) return unplayed;
  const { moves, ...made } = unplayed;
  return moves ? { ...made, script: await pickMoves(made, moves) } : made;
}

/** Runs the generator and records its draws. With a reader, it takes those in place of the seed's. No move is added. */
export function redraw(game: LoadedGame, recipe: SeedRecipe, reader?: Reader): [Unplayed, RecordingRandom] {
  const random = new RecordingRandom(recipe.seed, reader, recipe.edge);
  return [generated(game, recipe, random), random];
}

/** A plain program is like a pure function: a case is its one input. */
export function takesPureFunctions({ engines = {} }: LoadedGame): boolean {
  return Object.values(engines).some((engine) => typeof engine === "function" || isProgram(engine));
}

export function isProgram(engine: unknown): engine is ProgramEngine {
  return isObject(engine) && "program" in engine && !("step" in engine);
}

export function runsPrograms({ engines = {} }: LoadedGame): boolean {
  return Object.values(engines).some(isProgram);
}

function runsFunctions({ engines = {} }: Pick<Game<unknown>, "engines">): boolean {
  return Object.values(engines).some(
    (engine) => typeof engine === "function" || (isObject(engine) && "step" in engine),
  );
}

export function listsMoves(engine: unknown): boolean {
  return isObject(engine) && "moves" in engine;
}

function generated(game: LoadedGame, recipe: SeedRecipe, random = new CaseRandom(recipe.seed, recipe.edge)): Unplayed {
  const { seed, edge, options } = recipe;
  // Spreading an object and adding to it is several times slower, and this runs for every case.
  const context = Object.assign({}, generateOptions(game, options), { random });
  const made: unknown = inHook("generate", recipe, () => game.generate(seed, context));
  if (random.isUsed) drawing.add(game.generate);
  const isCase = isObject(made) && ("setup" in made || "script" in made);
  const wrong = (what: string): Error => badInput(`the game's generate ${what} (${seedText(recipe)})`);
  if (made instanceof Promise) throw wrong("must not be async");
  if (made === undefined && !takesPureFunctions(game)) throw wrong("returned nothing");
  if (!isCase && !takesPureFunctions(game)) throw wrong('must return an object with a "setup" and a "script"');
  const fields = (isCase ? made : { setup: made }) as Generated<unknown>;
  const { script = [] } = fields;
  const setup = fields.setup === undefined && !("setup" in fields && runsFunctions(game)) ? null : fields.setup;
  if (!Array.isArray(script)) throw wrong('returned a "script" that is no list');
  const plays = fields.script === undefined && Object.values(game.engines ?? {}).some(listsMoves);
  if (fields.script === undefined && !plays && !takesPureFunctions(game))
    throw wrong(
      `returned no "script", only ${listed(Object.keys(fields).map((key) => `"${key}"`))}, and no engine has "moves"`,
    );
  const stray = strayField(fields);
  if (stray) throw wrong(`returned ${stray}`);
  const [name, generator] = [game.name, game.version];
  const origin: Origin = edge ? { game: name, seed, edge, generator } : { game: name, seed, generator };
  if (Object.keys(options).length > 0) origin.options = options;
  const whole = Object.assign(plays ? { moves: DEFAULT_MOVES } : {}, fields, { setup, script, origin });
  // A generator may fill the same list again for the next seed, while this case still waits.
  if (!whole.before && !whole.keepsUndefined && isJson([setup, script], true))
    return Object.assign(whole, { setup: copyOfJson(setup), script: copyOfJson(script) });
  return withCopiedInputs(carried(game, whole, (why) => wrong(`returned what no engine can be given: ${why}`)));
}

/** Names the first field that no engine would get, apart from those of `kept`. */
function strayField(fields: object, kept: object = {}): string | undefined {
  const [key] =
    Object.entries(fields).find(
      ([name, value]) => value !== undefined && !(name in kept) && !CASE_FIELDS.get(name)?.(value),
    ) ?? [];
  return key && `the field "${key}", which no engine would get; put the whole input in "setup"`;
}

/** The case that a relation gave to `rerun`. It may be a copy of the case `from`, whose kept output is not its own. */
export function relatedCase(game: LoadedGame, made: unknown, from: AnyCase, wrong: (what: string) => Error): AnyCase {
  if (!isObject(made) || !("setup" in made || "script" in made))
    throw wrong('gave "rerun" no case; it takes an object with a "setup" and a "script"');
  const {
    script = takesPureFunctions(game) ? [] : undefined,
    expect: _,
    moves,
    ...fields
  } = made as Generated<unknown>;
  if (moves !== undefined) throw wrong('gave "rerun" a number of "moves"; it plays only a "script"');
  if (!Array.isArray(script)) throw wrong('gave "rerun" no list as its "script"');
  const stray = strayField(fields, { ...from, origin: true });
  if (stray) throw wrong(`gave "rerun" ${stray}`);
  const whole = { setup: null, ...fields, script };
  return copyOfCase(carried(game, whole, (why) => wrong(`made what no engine can be given: ${why}`)));
}

/** A case that the user's code has made, once it is sure to reach the engines whole. Only a function can tell a field that is `undefined` from none. */
export function carried<C extends AnyCase>(
  game: Pick<Game<unknown>, "engines">,
  made: C,
  wrong: (why: string) => Error,
): C {
  try {
    if (runsFunctions(game)) return keepingUndefined(made);
    writtenCase(made);
    return made;
  } catch (error) {
    throw error instanceof Uncarried ? wrong(error.message) : error;
  }
}

const drawing = new WeakSet<LoadedGame["generate"]>();

/** Whether any seed that this thread has made drew on `random`. Only such a game has edge cases. */
export function hasDrawn(game: LoadedGame): boolean {
  return drawing.has(game.generate);
}

/** Throws if one of these seeds gives two different cases, or if the generator draws and always gives the same. */
export function checkGenerator(game: LoadedGame, recipes: readonly SeedRecipe[]): void {
  const textOf = (made: Unplayed): string => jsonOf(inputsOnly(made));
  const texts = new Set<string>();
  for (const recipe of recipes) {
    const text = textOf(generated(game, recipe));
    if (text !== textOf(generated(game, recipe)))
      throw badInput(
        `the game's generate is not deterministic: seed ${recipe.seed} gave two different cases. Draw only on its "random", not on Math.random or the clock.`,
      );
    texts.add(text);
  }
  if (texts.size > 1 || recipes.length === 0) return;
  // An input may be `undefined`, but not every one.
  const isEmpty = (seed: number): boolean => {
    const { setup, script } = generated(game, { ...recipes[0], seed });
    return setup === undefined && script.length === 0;
  };
  if (Array.from({ length: SEEDS_TO_FILL }, (_, i) => recipes[0].seed + i).every(isEmpty))
    throw badInput(
      `the game's generate returned nothing, or an input that is always undefined (seed ${recipes[0].seed})`,
    );
  if (recipes.length < 2) return;
  const [first, { draws }] = redraw(game, recipes[0]);
  // A generator that draws nothing means its one case, and legal moves make many cases of one.
  if (draws.length === 0 || first.moves) return;
  for (let seed = 1; seed <= SEEDS_TO_VARY; seed++)
    if (!texts.has(textOf(generated(game, { ...recipes[0], seed })))) return;
  throw badInput(
    `the game's generate draws on "random", but gives the same case for seeds 1 to ${SEEDS_TO_VARY}: ${clip(textOf(first), 100)}`,
  );
}
