import type { AnyCase } from "../core/case.js";
import { answersOf, type Cause, type Failure, isFault } from "../core/failure.js";
import type { GenerateOptions } from "../core/game.js";
import { caseOf } from "../core/generate.js";
import type { Shrunk } from "../core/result.js";
import type { Pool } from "../engines/pool.js";
import { UNASKED } from "../engines/reply.js";
import { causeKey, causeOf } from "./cause.js";
import { type Checked, type CheckOptions, check, checkFresh } from "./check.js";
import { type Confirmed, confirm, recurrenceIn, relationsOf, repeatsAlone } from "./confirm.js";
import { failsAlike, isRunaway, located, reduce } from "./reduce.js";
import { sizeOf, textOf } from "./size.js";
import { verbOf } from "./steps.js";

/** A flaky candidate is kept if it fails in one of so many runs. */
const FLAKY_RUNS = 5;
/** While a hang is shrunk, a candidate that takes this long counts as hanging. The second is for when the first misled. */
const HANG_PROBE_MS = [150, 1000];
const CANDIDATES_AHEAD = 6;
/** The steps that may stand in for one of a shrunk case come from so many seeds, and so many for each verb. */
const USUAL = { seeds: 30, stepsOfAVerb: 4 };

export interface Examined {
  failure: Failure;
  cause: Cause;
  shrunk: Shrunk;
  size: number[];
  /** What it cost, in the units of engines/lineup.ts. */
  work: number;
}

export interface ExamineOptions {
  /** Gives the cases that the same processes ran before. */
  earlier?(): Promise<AnyCase[]>;
  onSmaller?(best: Failure): void;
}

type Unsized = Omit<Examined, "size">;
type Run = (candidate: AnyCase, options: CheckOptions) => Promise<Checked>;

/** Takes a failure through its stages: confirm it, shrink it, and find what it needs. */
export class Examiner {
  /** Causes that new processes have borne out. Starting those costs more than a shrink, so each cause needs it once. */
  readonly #confirmed = new Set<string>();
  #usualSteps: unknown[] | undefined;

  constructor(
    readonly pool: Pool,
    private readonly shrinkMs: number,
    readonly options?: GenerateOptions,
  ) {}

  async examine(seen: Failure, options: ExamineOptions = {}): Promise<Examined> {
    const mayBeSteady = !seen.case.before && !isStray(seen);
    const quick = mayBeSteady ? await this.#inWarmProcesses(seen, options) : undefined;
    const examined =
      quick ??
      (await this.#inNewProcesses(await confirm(this.pool, seen, options.earlier ?? (async () => [])), options));
    return { ...examined, size: sizeOf(this.pool.rig.game, examined.failure.case) };
  }

  /** Returns the case up to the command before the one that crashes or hangs; nothing if its start does. */
  async beforeFault(seen: Failure): Promise<AnyCase | undefined> {
    const options = this.#checkOptions(seen, HANG_PROBE_MS[1]);
    const { index = 0 } = await this.pool.warm((lineup) =>
      located(seen, async (tried) => (await check(lineup, tried, options)).failures),
    );
    return index > 0 ? { ...seen.case, script: seen.case.script.slice(0, index - 1), expect: undefined } : undefined;
  }

  /** The usual way. It returns nothing if the failure proves unsteady, which state in used processes may also cause. */
  async #inWarmProcesses(seen: Failure, options: ExamineOptions): Promise<Unsized | undefined> {
    const examined = await this.pool.warm(
      async (lineup) => {
        const run: Run = (candidate, own) => check(lineup, candidate, own);
        const again = await run(seen.case, this.#checkOptions(seen, HANG_PROBE_MS[0]));
        const recurs = isFault(seen)
          ? again.failures.some((failure) => failsAlike(seen, failure))
          : recurrenceIn(again, seen);
        return recurs ? this.#shrink(seen, run, HANG_PROBE_MS[0], options) : undefined;
      },
      (result) => result !== undefined && result.shrunk !== "partly" && !isFault(seen),
    );
    if (!examined || this.#confirmed.has(causeKey(examined.cause))) return examined;
    const confirmed = await this.#borneOut(examined);
    if (confirmed) this.#confirmed.add(causeKey(confirmed.cause));
    return confirmed;
  }

  async #inNewProcesses({ kind, failure }: Confirmed, options: ExamineOptions): Promise<Unsized> {
    const { pool } = this;
    const alone: Run = async (candidate, own) => (await checkFresh(pool, candidate, own))[0];
    const examined =
      kind === "leak" || isStray(failure)
        ? await this.#shrink(failure, alone, HANG_PROBE_MS[1], options, 1)
        : await pool.fresh((lineup) => {
            const shared: Run = async (candidate, own) => {
              for (let left = kind === "flaky" ? FLAKY_RUNS : 1; ; left--) {
                const checked = await check(lineup, candidate, own);
                if (left === 1 || checked.failures.some((found) => failsAlike(failure, found))) return checked;
              }
            };
            return this.#shrink(failure, shared, HANG_PROBE_MS[1], options, 1);
          });
    const whole = async (): Promise<Unsized> => ({
      ...examined,
      failure,
      cause: await causeOf(pool.rig.game, failure),
      shrunk: "not",
    });
    if (kind === "steady") return (await this.#borneOut(examined)) ?? whole();
    if (kind === "flaky") return withVerdict(examined, "flaky", "not in every run");
    // A shrunk case that fails alone has slipped to another bug.
    const slipped =
      (await alone({ ...examined.failure.case, before: undefined }, this.#checkOptions(failure))).failures.length > 0;
    return withVerdict(
      slipped ? await whole() : examined,
      "leaked state",
      "only after other cases in the same process",
    );
  }

  /** Shrinking ran in used processes or with a short timeout, so its result is tried again without either. */
  async #borneOut(examined: Unsized): Promise<Unsized | undefined> {
    const { failure: shrunk } = examined;
    if (!isRunaway(shrunk)) {
      const failure = await repeatsAlone(this.pool, shrunk);
      return failure && { ...examined, failure };
    }
    const [{ failures }] = await checkFresh(this.pool, shrunk.case);
    const found = failures.find((failure) => failsAlike(shrunk, failure));
    return (
      found && {
        ...examined,
        failure: { ...found, index: shrunk.index },
        cause: { ...examined.cause, verdict: found.verdict, symptom: found.symptom },
      }
    );
  }

  async #shrink(
    seen: Failure,
    run: Run,
    probeMs: number,
    { onSmaller }: ExamineOptions,
    width = CANDIDATES_AHEAD,
  ): Promise<Unsized> {
    const { game } = this.pool.rig;
    const options = this.#checkOptions(seen, probeMs);
    let work = 0;
    const attempt = async (candidate: AnyCase): Promise<Failure[]> => {
      const checked = await run(candidate, options);
      work += checked.work;
      return checked.failures;
    };
    // The kept output belongs to the case as it stands.
    if (this.shrinkMs === 0 || seen.verdict === "regressed")
      return { failure: seen, cause: await causeOf(game, seen), shrunk: "not", work };

    const ahead = isFault(seen) || seen.case.via !== undefined ? 1 : width;
    const { failure, finished, variations } = await reduce(game, seen, {
      attempt,
      width: ahead,
      timeMs: this.shrinkMs,
      options: this.options,
      onSmaller,
    });
    const stillFails = async (changed: AnyCase): Promise<boolean> =>
      (await attempt(changed)).some((found) => failsAlike(failure, found));
    // Varying a case costs a process for each crash and a timeout for each hang, and tells little of either.
    const trials =
      finished && (ahead > 1 || variations.length > 0)
        ? { stillFails, usualSteps: () => this.#steps(), variations }
        : undefined;
    const unchanged = textOf(failure.case) === textOf(seen.case);
    return {
      failure,
      cause: await causeOf(game, failure, trials),
      shrunk: finished ? (unchanged ? "not" : "fully") : "partly",
      work,
    };
  }

  #checkOptions(seen: Failure, probeMs?: number): CheckOptions {
    const { game, limits } = this.pool.rig;
    const timeoutMs = isRunaway(seen) && probeMs ? Math.min(probeMs, limits.timeoutMs) : undefined;
    return { relations: relationsOf(game, seen), timeoutMs };
  }

  #steps(): unknown[] {
    const { game } = this.pool.rig;
    const { options } = this;
    if (this.#usualSteps || !options) return this.#usualSteps ?? [];
    const byVerb = new Map<string, Set<string>>();
    for (let seed = 1; seed <= USUAL.seeds; seed++) {
      for (const step of caseOf(game, seed, options).script) {
        const texts = byVerb.get(verbOf(game, step)) ?? new Set();
        if (texts.size < USUAL.stepsOfAVerb) byVerb.set(verbOf(game, step), texts.add(JSON.stringify(step)));
      }
    }
    this.#usualSteps = [...byVerb.values()].flatMap((texts) => [...texts].map((text) => JSON.parse(text)));
    return this.#usualSteps;
  }
}

/** Output that nobody asked for shows only when the process ends, so each try needs a new one. */
function isStray(failure: Failure): boolean {
  return answersOf(failure).some((answer) => "fault" in answer && answer.message.startsWith(UNASKED));
}

/** Such a case shrinks too loosely for its traits to mean much, so they are left out of its cause. */
function withVerdict(examined: Unsized, verdict: Failure["verdict"], when: string): Unsized {
  const { failure, cause } = examined;
  return {
    ...examined,
    failure: { ...failure, verdict, message: `${when}, ${failure.message}` },
    cause: { verdict, symptom: cause.symptom, traits: [] },
  };
}
