import { isDeepStrictEqual } from "node:util";
import type { OwnFlags } from "../core/built-in.js";
import { SIDES } from "../core/case.js";
import { badInput } from "../core/errors.js";
import { type GenerateOptions, type LoadedGame, SIZES } from "../core/game.js";
import { expand, selectMechanics } from "../core/mechanics.js";
import { DEFAULTS, type GeneratorOptions, type RunOptions } from "../core/options.js";
import type { EngineRecord, Plan } from "../core/result.js";
import { nightlySeeds, SEEDS_A_NIGHT, type Seeds, WHOLE } from "../core/seeds.js";
import * as values from "../core/values.js";
import { replayFlags } from "../engines/flags.js";
import type { Rig } from "../engines/rig.js";

export async function generateOptions(
  game: LoadedGame,
  given: GeneratorOptions,
  own: OwnFlags,
): Promise<GenerateOptions> {
  const { only, without, size = DEFAULTS.size } = given;
  if (!SIZES.includes(size)) throw badInput(`size: must be one of ${SIZES.join(", ")}`);
  const all = game.mechanics ?? [];
  const focus = given.focus?.flatMap((name) => expand(all, name, "--focus"));
  const mechanics = selectMechanics(all, only && [...only, ...(focus ?? [])], without);
  const lost = focus?.find((name) => !mechanics.includes(name));
  if (lost) throw badInput(`--focus: --without leaves ${lost} out`);
  const fields = Object.keys(own).map((field) => [field, (given as Record<string, unknown>)[field]]);
  const options = { mechanics, ...(focus && { focus }), size, ...Object.fromEntries(fields) };
  await game
    .checkOptions?.(options)
    .catch((error) => Promise.reject(error?.name === "RigError" ? error : badInput(error?.message)));
  return options;
}

function generatorFlags(given: GeneratorOptions, own: OwnFlags): string[] {
  const flags: [string, unknown][] = [
    ["--only", given.only],
    ["--without", given.without],
    ["--focus", given.focus],
    ["--size", given.size === DEFAULTS.size ? undefined : given.size],
    ...Object.entries(own).map(([field, [flag]]): [string, unknown] => [
      flag.split(" ")[0],
      (given as Record<string, unknown>)[field],
    ]),
  ];
  return flags.flatMap(([flag, value]) => (value === undefined ? [] : [flag, String(value)]));
}

export function dateOf(nightly: string | boolean | undefined): string | undefined {
  return nightly === true ? values.today() : values.read("nightly", nightly || undefined, values.date);
}

function seedsOf({ seeds, nightly, time }: RunOptions): Seeds {
  const given = values.read("seeds", seeds, values.seedCountOrList) ?? {
    first: 1,
    last: time === undefined ? DEFAULTS.seeds : SEEDS_A_NIGHT,
  };
  const date = dateOf(nightly);
  if (date === undefined) return given;
  if (given.first !== 1 || given.last > SEEDS_A_NIGHT || given.ranges)
    throw badInput(`--seeds: with --nightly it must be a count of at most ${SEEDS_A_NIGHT}, not a range`);
  return nightlySeeds(date, given.last);
}

export async function planOf({ game, engines }: Rig, options: RunOptions, own: OwnFlags): Promise<Plan> {
  return {
    game: game.name,
    generator: game.version,
    engines: Object.fromEntries(engines.map(({ record }, i) => [SIDES[i], record])) as Plan["engines"],
    seeds: seedsOf(options),
    shard: values.read("shard", options.shard, values.shard) ?? WHOLE,
    options: await generateOptions(game, options, own),
    relationsEvery: values.read("relations", options.relations, values.wholeNumber(0, 1e6)) ?? DEFAULTS.relations,
    replayFlags: replayFlags(options),
    generatorFlags: generatorFlags(options, own),
    minSeeds: values.read("minSeeds", options.minSeeds, values.wholeNumber(0, 1e15)),
  };
}

/** The hash of no file at all. */
const NO_FILES = "e3b0c44298fc";

/** A commit that changed none of an engine's files is no change of the engine. If no file of it is known, the commit is all there is. */
export function identityOf({ commit, dirty, ...record }: EngineRecord): object {
  return record.fingerprint === NO_FILES ? { ...record, commit } : record;
}

/** The first thing in which two plans ask for different work, the shard aside. */
export function planDifference(first: Plan, second: Plan): string | undefined {
  const aspects = ({ game, generator, engines, seeds, options, relationsEvery }: Plan): Record<string, unknown> => ({
    game,
    "generator version": generator,
    ...Object.fromEntries(SIDES.map((side) => [`engine ${side}`, engines[side] && identityOf(engines[side])])),
    seeds,
    ...options,
    "--relations": relationsEvery,
  });
  // Through JSON, since one plan may come from a file.
  const [mine, theirs] = [first, second].map((plan) => JSON.parse(JSON.stringify(aspects(plan))));
  const name = Object.keys({ ...mine, ...theirs }).find((key) => !isDeepStrictEqual(mine[key], theirs[key]));
  return name && `${name}: ${JSON.stringify(mine[name])} against ${JSON.stringify(theirs[name])}`;
}
