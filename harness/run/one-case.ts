/** The calls that work on one seed or one case. */

import { basename, join } from "node:path";
import { type AnyCase, type GeneratorChoice, nameOf } from "../core/case.js";
import { checkedChoice } from "../core/choices.js";
import { badInput } from "../core/errors.js";
import { type Failure, stored } from "../core/failure.js";
import type { LoadedGame } from "../core/game.js";
import { type MovePicker, make, type Recipe, type SeedRecipe } from "../core/make.js";
import { type CaseOptions, DEFAULTS, type ReplayOptions, type ShrinkOptions } from "../core/options.js";
import type { Replayed, Shrunken } from "../core/result.js";
import { type Seeds, seedsOf } from "../core/seeds.js";
import * as values from "../core/values.js";
import { type Loaded, loadGame } from "../engines/game-module.js";
import { Lineup } from "../engines/lineup.js";
import { type Pool, withPool } from "../engines/pool.js";
import { EngineChoices } from "../engines/resolve.js";
import { namesOf } from "../engines/rig.js";
import { checkedCase, isInlineCase, readCase, writeCase } from "../files/cases.js";
import { byCase } from "../findings/behind.js";
import { benchOf } from "../findings/bench.js";
import type { Outcome } from "../findings/check.js";
import { diagnose } from "../findings/diagnose.js";
import { examine } from "../findings/examine.js";
import { rulesCovering } from "../findings/intended.js";
import { replayRecipe } from "../findings/probe.js";
import { refusalsOf } from "../findings/refusals.js";
import { playAloud } from "./aloud.js";

function seedIn(source: CaseOptions["case"]): Omit<SeedRecipe, "options"> | undefined {
  const [, edge, digits] = /^(edge-)?(\d+)$/i.exec(typeof source === "string" ? source : "") ?? [];
  const seed = values.read("case", typeof source === "number" ? source : digits, values.seed);
  return seed === undefined ? undefined : { seed, ...(edge && { edge: true }) };
}

/** The path or the seed, unless the case itself was given. */
function fileIn(source: CaseOptions["case"]): string | undefined {
  return typeof source === "object" || isInlineCase(String(source)) ? undefined : String(source);
}

/** The recipe that a call's `case` stands for: a seed with the call's options, the case of a file, or a case itself. */
export async function recipeIn(given: CaseOptions, options: GeneratorChoice, { game, named }: Loaded): Promise<Recipe> {
  const { case: source } = given;
  if (typeof source === "object") return { case: await checkedCase(source, "case", { engines: game.engines }) };
  const seeded = seedIn(source);
  if (seeded) return { ...seeded, options };
  const read = await readCase(String(source), game);
  const played = read.origin?.game ?? game.name;
  const hint = named ? "name its module with --game" : `if this is that game, give its module name: "${played}"`;
  if (played !== game.name)
    throw badInput(`${fileIn(source) ?? "the case"}: origin.game: is a case of ${played}; ${hint}`);
  return { case: read };
}

/** The arguments of `replay`, with each list of seeds spelt out. */
export function* sourcesIn(given: readonly string[]): Generator<string> {
  for (const text of given) {
    if (!/^\d[\d.,]*$/.test(text)) yield text;
    else for (const seed of seedsOf(values.read("seeds", text, values.seedList) as Seeds)) yield String(seed);
  }
}

/** Yields each seed's case, or its edge case. The engines are built and started only if one has to pick legal moves. */
export async function* generatedCases(
  { edge, ...seeds }: Seeds & Pick<SeedRecipe, "edge">,
  given: Omit<CaseOptions, "case">,
): AsyncGenerator<AnyCase> {
  const loaded = await loadGame(given.game);
  const options = await checkedChoice(loaded.game, given);
  let lineup: Lineup | undefined;
  const pickMoves: MovePicker = async (unplayed, moves) => {
    lineup ??= new Lineup(await new EngineChoices(loaded, given).rig());
    return lineup.pickMoves(unplayed, moves);
  };
  try {
    for (const seed of seedsOf(seeds)) yield make(loaded.game, { seed, edge, options }, pickMoves);
  } finally {
    lineup?.close();
  }
}

/** Runs the case in new processes, and goes on with `use`. */
async function withCase<T>(
  given: ReplayOptions,
  use: (pool: Pool, outcome: Outcome, options: GeneratorChoice) => Promise<T>,
  play = (pool: Pool, recipe: Recipe, _: EngineChoices): Promise<Outcome> => replayRecipe(pool, recipe),
): Promise<T & { game: LoadedGame }> {
  const { case: source, signal, onProgress } = given;
  const loaded = await loadGame(given.game);
  const { game } = loaded;
  const options = await checkedChoice(game, given);
  const recipe = await recipeIn(given, options, loaded);
  const choices = new EngineChoices(loaded, given);
  return withPool(await choices.rig(), signal, async (pool) => {
    const played = await play(pool, recipe, choices);
    // A related case on which the difference is meant stands last, as in a run.
    const isMeant = (own: Failure[]): number => Number(own.every((one) => rulesCovering(game, one).length > 0));
    const outcome = {
      ...played,
      failures: byCase(played.failures)
        .sort((x, y) => isMeant(x) - isMeant(y))
        .flat(),
    };
    const [failure] = outcome.failures;
    const name = fileIn(source) ?? "case";
    // A generated case that every engine refuses is a finding about the generator. A written one is bad input.
    if (failure?.verdict === "invalid case" && outcome.case.origin?.seed === undefined)
      throw badInput(`${name}: setup: ${failure.message}`);
    const { seed = null, edge } = seedIn(source) ?? {};
    if (failure) onProgress?.({ type: "found", name, seed: edge ? null : seed, failure: stored(failure) });
    return { ...(await use(pool, outcome, options)), game };
  });
}

export function replayCase(given: ReplayOptions): Promise<Replayed & { game: LoadedGame }> {
  const conclude = async (pool: Pool, outcome: Outcome, options: GeneratorChoice): Promise<Replayed> => {
    const { case: replayed, answers, failures, discarded } = outcome;
    const [[seen], { game }] = [failures, pool.rig];
    // What a debugger has changed would not come back, and the case would pass for flaky.
    const confirmed = seen && (given.inspect ? seen : (await examine(benchOf(pool, options, 0), seen)).failure);
    const [failure, later] = [confirmed && stored(confirmed), failures.slice(1).map(stored)];
    const [engines, exitCode] = [namesOf(pool.rig), failure ? 1 : 0] as const;
    const [known] = seen ? rulesCovering(game, seen) : [];
    const refused = refusalsOf(game, replayed, answers);
    return { case: replayed, engines, answers, discarded, refused, failure, later, known, exitCode };
  };
  return withCase(given, conclude, async (pool, recipe, choices) => {
    const heard = await playAloud(pool, recipe, choices, given);
    const skipsRelations = given.inspect || given.relations === 0 || given.relations === false;
    return skipsRelations || heard.failures.length > 0 || !pool.rig.game.relations?.length
      ? heard
      : replayRecipe(pool, recipe);
  });
}

/** With `suspects`, it also ranks the functions of the engines. */
export async function shrinkCase(given: ShrinkOptions): Promise<Shrunken & { game: LoadedGame }> {
  const shrinkMs = values.read("shrinkTime", given.shrinkTime, values.duration);
  const { case: source, out = DEFAULTS.out } = given;
  const seeded = seedIn(source);
  const name = seeded ? nameOf(seeded) : `shrunk-${basename(fileIn(source) ?? "case", ".json")}`;
  const file = out === false ? undefined : join(out, name, "case.json");
  return withCase(given, async (pool, { case: whole, failures: [seen] }, options): Promise<Shrunken> => {
    const engines = namesOf(pool.rig);
    if (!seen) return { case: whole, engines, exitCode: 0 };
    const onSmaller = (best: Failure): void => {
      if (file) writeCase(file, best.case);
      given.onProgress?.({ type: "smaller", failure: stored(best) });
    };
    // The options that made a stored case count for more than the call's, unless the game no longer takes them.
    const recorded =
      whole.origin?.options && (await checkedChoice(pool.rig.game, whole.origin.options).catch(() => undefined));
    const bench = { ...benchOf(pool, recorded ?? options, shrinkMs), onSmaller };
    const { failure, cause, shrunk } = await examine(bench, seen);
    onSmaller(failure);
    const { branches: _, ...diagnosis } = await diagnose(bench, [failure], given.suspects);
    return { case: failure.case, engines, failure: stored(failure), cause, shrunk, diagnosis, file, exitCode: 1 };
  });
}
