import { isDeepStrictEqual } from "node:util";
import { SIDES } from "../core/case.js";
import { checkedChoice, engineChoiceOf, generateOptions, generatorFlags, replayFlags } from "../core/choices.js";
import { badInput } from "../core/errors.js";
import { DEFAULTS, type RunOptions } from "../core/options.js";
import type { EngineRecord, Plan } from "../core/result.js";
import { nightlySeeds, SEEDS_A_NIGHT, type Seeds, WHOLE } from "../core/seeds.js";
import * as values from "../core/values.js";
import { listed } from "../core/words.js";
import { fingerprint, hasFiles, sameEngine } from "../engines/fingerprint.js";
import type { Loaded } from "../engines/game-module.js";
import { filesOf } from "../engines/spec.js";
import { portable, siteHere } from "../files/project.js";

export function dateOf(nightly: string | boolean | undefined): string | undefined {
  return nightly === true ? values.today() : values.read("nightly", nightly || undefined, values.date);
}

export function seedsOf({ seeds, nightly, time, corpus }: RunOptions): Seeds {
  if (seeds === 0 || seeds === "0") {
    if (corpus === undefined) throw badInput("--seeds: must be a whole number from 1, unless there is a --corpus");
    return { first: 1, last: 0 };
  }
  const last = time === undefined ? DEFAULTS.seeds : SEEDS_A_NIGHT;
  const given: Seeds = values.read("seeds", seeds, values.seedCountOrList) ?? { first: 1, last };
  const date = dateOf(nightly);
  if (date === undefined) return given;
  if (given.first !== 1 || given.last > SEEDS_A_NIGHT || given.ranges)
    throw badInput(`--seeds: with --nightly it must be a count of at most ${SEEDS_A_NIGHT}, not a range`);
  return nightlySeeds(date, given.last);
}

async function gameFingerprintOf({ game, module }: Loaded): Promise<string | undefined> {
  if (module?.given !== undefined) return fingerprint(await filesOf(module));
  return game.known && fingerprint([], game.known.map(({ when }) => when).join());
}

/** A plan of an earlier release tells nothing of its game's files. */
export function isOtherGame({ gameFingerprint: first }: Plan, { gameFingerprint: second }: Plan): boolean {
  return first !== undefined && second !== undefined && first !== second;
}

export async function planOf(loaded: Loaded, engines: EngineRecord[], options: RunOptions): Promise<Plan> {
  const { game } = loaded;
  const [every, hasRelations] = [values.wholeNumber(0, 1e6), Boolean(game.relations?.length)];
  // With no relations the number does nothing, and stays what stored plans have.
  const usualEvery = hasRelations
    ? (values.read("relationsEvery", game.relationsEvery, every) ?? 1)
    : DEFAULTS.relations;
  const generatorChoice = await checkedChoice(game, options);
  return {
    game: game.name,
    generator: game.version,
    engines: Object.fromEntries(engines.map((record, i) => [SIDES[i], record])) as Plan["engines"],
    seeds: seedsOf(options),
    shard: values.read("shard", options.shard, values.shard) ?? WHOLE,
    options: generateOptions(game, generatorChoice),
    relationsEvery: values.read("relations", options.relations, every) ?? usualEvery,
    hasRelations,
    engineChoice: engineChoiceOf(options),
    generatorChoice,
    replayFlags: replayFlags({
      ...options,
      game: typeof options.game === "string" ? portable(options.game) : undefined,
      repo: portable(options.repo),
      // A ref such as HEAD~1 moves on, and the bug would then be compared with itself.
      against:
        engines.find(({ name }) => name.endsWith(` at ${options.against}`))?.commit?.slice(0, 12) ?? options.against,
    }),
    generatorFlags: generatorFlags(generatorChoice),
    site: siteHere(options),
    knownFile: portable(options.known),
    regressionsFolder: portable(options.regressions),
    ...(game.tolerance && { tolerance: { ...game.tolerance } }),
    ...(game.known?.length && { rules: game.known.map(({ reason }) => reason) }),
    ...((options.guided || options.corpus !== undefined) && { guided: true }),
    ...(options.corpus !== undefined && { hasCorpus: true }),
    gameFingerprint: await gameFingerprintOf(loaded),
    minSeeds: values.read("minSeeds", options.minSeeds, values.wholeNumber(0, 1e15)),
    timeMs: values.read("time", options.time, values.positiveDuration),
  };
}

/** An engine is known by its files, whatever commit they are at. The commit counts only if none of its files is known. */
function identityOf({ commit, dirty, data, outside, untracked, fingerprint: print, ...record }: EngineRecord): object {
  return hasFiles(print) ? record : { ...record, commit };
}

/** The first thing in which two plans ask for different work, the shard aside. */
export function planDifference(first: Plan, second: Plan): string | undefined {
  const { build } = first.engineChoice;
  const changed = SIDES.filter((side) => {
    const [mine, theirs] = [first, second].map(({ engines }) => engines[side]);
    if (!mine || !theirs || JSON.stringify(mine.plants) !== JSON.stringify(theirs.plants)) return false;
    return (
      mine.command === theirs.command &&
      !sameEngine(mine, theirs, build !== undefined && build === second.engineChoice.build)
    );
  });
  if (changed.length > 0) return `${listed(changed.map((side) => `engine ${side}`))}: the files differ`;
  const aspects = ({
    game,
    generator,
    engines,
    seeds,
    options,
    relationsEvery,
    since,
    tolerance,
    rules,
    guided,
    hasCorpus,
  }: Plan): Record<string, unknown> => ({
    game,
    "generator version": generator,
    ...Object.fromEntries(SIDES.map((side) => [`engine ${side}`, engines[side] && identityOf(engines[side])])),
    seeds,
    ...options,
    "--relations": relationsEvery,
    "--since": since?.commit,
    "--guided": guided ?? false,
    "--corpus": hasCorpus ?? false,
    tolerance,
    "the game's known rules": rules,
  });
  // Through JSON, since one plan may come from a file.
  const [mine, theirs] = [first, second].map((plan) => JSON.parse(JSON.stringify(aspects(plan))));
  const name = Object.keys({ ...mine, ...theirs }).find((key) => !isDeepStrictEqual(mine[key], theirs[key]));
  return name && `${name}: ${JSON.stringify(mine[name])} against ${JSON.stringify(theirs[name])}`;
}
