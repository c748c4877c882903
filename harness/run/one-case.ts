import { basename, join } from "node:path";
import type { BuiltIn } from "../core/built-in.js";
import type { AnyCase } from "../core/case.js";
import { badInput } from "../core/errors.js";
import type { Failure } from "../core/failure.js";
import type { GenerateOptions, LoadedGame } from "../core/game.js";
import { caseOf } from "../core/generate.js";
import { type CaseOptions, DEFAULTS, type ReplayOptions, type ShrinkOptions } from "../core/options.js";
import type { Replayed, Shrunken } from "../core/result.js";
import { type Seeds, seedsOf } from "../core/seeds.js";
import * as values from "../core/values.js";
import { loadGame } from "../engines/game-module.js";
import { Lineup } from "../engines/lineup.js";
import { type Pool, withPool } from "../engines/pool.js";
import { EngineChoices } from "../engines/resolve.js";
import { namesOf } from "../engines/rig.js";
import { readCase, writeCase } from "../files/cases.js";
import { type Checked, checkFresh } from "../findings/check.js";
import { diagnose } from "../findings/diagnose.js";
import { Examiner } from "../findings/examine.js";
import { suspectsOf } from "../findings/suspects.js";
import { abortable } from "./abort.js";
import { generateOptions } from "./plan.js";
import { checkSeed } from "./sweeper.js";

/** The calls that work on one seed or one case. */

export function seedIn(source: CaseOptions["case"]): number | undefined {
  const isSeed = typeof source === "number" || (typeof source === "string" && /^\d+$/.test(source));
  return isSeed ? values.read("case", source, values.seed) : undefined;
}

/** The arguments of `replay`, with each list of seeds spelt out. */
export function* sourcesIn(given: readonly string[]): Generator<string> {
  for (const text of given) {
    if (!/^\d[\d.,]*$/.test(text)) yield text;
    else for (const seed of seedsOf(values.read("seeds", text, values.seedList) as Seeds)) yield String(seed);
  }
}

/** Yields each seed's case. The engines are started only if one has to pick legal moves. */
export async function* generatedCases(
  seeds: Seeds,
  given: Omit<CaseOptions, "case">,
  builtIn: BuiltIn,
): AsyncGenerator<AnyCase> {
  const loaded = await loadGame(given.game);
  const options = await generateOptions(loaded.game, given, builtIn.flags);
  let lineup: Lineup | undefined;
  try {
    for (const seed of seedsOf(seeds)) {
      const unplayed = caseOf(loaded.game, seed, options);
      if (unplayed.moves) lineup ??= new Lineup(await new EngineChoices(loaded, given).rig());
      yield lineup ? lineup.withMoves(unplayed) : unplayed;
    }
  } finally {
    lineup?.close();
  }
}

export async function caseIn(
  source: string | AnyCase,
  { game, named }: { game: LoadedGame; named: boolean },
): Promise<AnyCase> {
  if (typeof source !== "string") return source;
  const read = await readCase(source, game);
  const played = read.origin?.game ?? game.name;
  const hint = named ? "name its module with --game" : `if this is that game, give its module name: "${played}"`;
  if (played !== game.name) throw badInput(`${source}: origin.game: is a case of ${played}; ${hint}`);
  return read;
}

interface Opened {
  pool: Pool;
  checked: Checked;
  options: GenerateOptions;
}

/** Runs the case in new processes, and goes on with `use`. */
async function withCase<T>(
  given: ReplayOptions,
  builtIn: BuiltIn,
  use: (opened: Opened) => Promise<T>,
): Promise<T & { game: LoadedGame }> {
  const loaded = await loadGame(given.game);
  const { game } = loaded;
  const rig = await new EngineChoices(loaded, given).rig();
  const options = await generateOptions(game, given, builtIn.flags);
  const withRelations = given.relations !== 0 && given.relations !== false;
  const { case: source } = given;
  const seed = seedIn(source);
  return withPool(rig, (pool) =>
    abortable(given.signal, async () => {
      const read = seed === undefined ? await caseIn(source as string | AnyCase, loaded) : undefined;
      const [checked] = read
        ? await checkFresh(pool, read, { relations: withRelations ? game.relations : [] })
        : [
            await pool.fresh((lineup) =>
              checkSeed(lineup, seed as number, { options, relationsEvery: Number(withRelations), tallyEvery: 0 }),
            ),
          ];
      const [failure] = checked.failures;
      // A generated case that every engine refuses is a finding about the generator. A written one is bad input.
      if (failure?.verdict === "invalid case" && checked.case.origin?.seed === undefined)
        throw badInput(`${typeof source === "string" ? source : "case"}: setup: ${failure.message}`);
      if (failure)
        given.onProgress?.({
          type: "found",
          name: typeof source === "object" ? "case" : String(source),
          seed: seed ?? null,
          failure,
        });
      return { ...(await use({ pool, checked, options })), game };
    }),
  );
}

export function replayCase(given: ReplayOptions, builtIn: BuiltIn): Promise<Replayed & { game: LoadedGame }> {
  return withCase(given, builtIn, async ({ pool, checked: { case: replayed, answers, failures, discarded } }) => {
    const failure = failures[0] && (await new Examiner(pool, 0).examine(failures[0])).failure;
    const outcome = { case: replayed, engines: namesOf(pool.rig), answers, discarded };
    return { ...outcome, failure, later: failures.slice(1), exitCode: failure ? 1 : 0 } satisfies Replayed;
  });
}

/** With `suspects`, it also ranks the functions of the engines. */
export function shrinkCase(given: ShrinkOptions, builtIn: BuiltIn): Promise<Shrunken & { game: LoadedGame }> {
  const shrinkMs = values.read("shrinkTime", given.shrinkTime, values.duration) ?? DEFAULTS.shrinkTime;
  const { case: source, out = DEFAULTS.out } = given;
  const name = seedIn(source) ?? `shrunk-${typeof source === "string" ? basename(source, ".json") : "case"}`;
  const file = out === false ? undefined : join(out, String(name), "case.json");
  return withCase(given, builtIn, async ({ pool, checked, options }): Promise<Shrunken> => {
    const engines = namesOf(pool.rig);
    if (checked.failures.length === 0) return { case: checked.case, engines, exitCode: 0 };
    const onSmaller = (best: Failure): void => {
      if (file) writeCase(file, best.case);
      given.onProgress?.({ type: "smaller", failure: best });
    };
    const examiner = new Examiner(pool, shrinkMs, options);
    const { failure, cause, shrunk } = await examiner.examine(checked.failures[0], { onSmaller });
    onSmaller(failure);
    const diagnosis = await diagnose(pool, failure);
    if (given.suspects) diagnosis.suspects = await suspectsOf(examiner, [failure], diagnosis.blame?.engine);
    return { case: failure.case, engines, failure, cause, shrunk, diagnosis, file, exitCode: 1 };
  });
}
