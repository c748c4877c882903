import { type Case, SIDES } from "../core/case.js";
import { messageOf, UserError } from "../core/errors.js";
import type { GenerateOptions, NamedGame } from "../core/game.js";
import { Pair, type Rig } from "../engines/pair.js";
import { type Examined, examine } from "../findings/examine.js";

/** One seed in so many also goes through both `play` commands. */
const PLAY_EVERY = 200;
/** Enough to keep an engine busy while the other is held up by a costly case. */
const AHEAD_PER_JOB = 48;

export interface SweepOptions {
  options: GenerateOptions;
  relationsEvery: number;
  jobs: number;
  /** The first job's processes, if they were started ahead. */
  started?: Pair;
}

export interface Swept extends Examined {
  seed: number;
  /** What the same processes ran before it. */
  earlier(): Case[];
}

export function caseOf(game: NamedGame, seed: number, options: GenerateOptions): Case {
  let generated: Case;
  try {
    generated = game.generate(seed, options);
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`the generator of ${game.name} failed on seed ${seed}: ${messageOf(error)}`);
  }
  const isLine = (line: unknown): boolean => typeof line === "string" && !line.includes("\n");
  if (generated?.setup === undefined || !Array.isArray(generated.script) || !generated.script.every(isLine)) {
    throw new UserError(
      `the generator of ${game.name} must give a "setup" and a "script" of one-line strings; seed ${seed} has not`,
    );
  }
  return { ...generated, origin: { game: game.name, seed, generator: game.version } };
}

export async function examineSeed(
  pair: Pair,
  seed: number,
  { options, relationsEvery }: Omit<SweepOptions, "jobs">,
): Promise<Swept> {
  const { game, engines } = pair.rig;
  const generated = caseOf(game, seed, options);
  const relations = relationsEvery > 0 && seed % relationsEvery === 0 ? game.relations : [];
  const plays = game.asPlayed && seed % PLAY_EVERY === 0 && SIDES.every((side) => engines[side].playCommand);
  const [inBatch, played] = await Promise.all([
    examine(pair, generated, relations),
    plays && game.asPlayed ? examine(pair, { ...game.asPlayed(generated), via: "play" }) : undefined,
  ]);
  const examined = !inBatch.failure && played?.failure ? played : inBatch;
  return { ...examined, seed, earlier: () => pair.casesBefore(examined.answers.id) };
}

/** Examines many seeds at once, and gives the outcomes in the order of the seeds, whatever the number of jobs. */
export async function* sweep(rig: Rig, seeds: Iterable<number>, options: SweepOptions): AsyncGenerator<Swept> {
  const pairs: Pair[] = options.started ? [options.started] : [];
  const open: Promise<Swept>[] = [];
  let sent = 0;
  try {
    for (const seed of seeds) {
      const job = sent++ % options.jobs;
      pairs[job] ??= new Pair(rig);
      const swept = examineSeed(pairs[job], seed, options);
      // Its turn to be awaited may never come.
      swept.catch(() => {});
      if (open.push(swept) >= AHEAD_PER_JOB * options.jobs) yield await open.splice(0, 1)[0];
    }
    for (const swept of open) yield await swept;
  } finally {
    for (const pair of pairs) pair.close();
  }
}
