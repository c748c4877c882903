/**
 * Steers the search of a guided run. It goes in epochs: the jobs run a few rounds from the same kept cases, and what
 * those keep is joined in order. An epoch's size depends on the seeds done alone, so `--jobs` changes nothing.
 */

import { type AnyCase, nameOf } from "../core/case.js";
import { avoiding } from "../core/choices.js";
import type { Plan } from "../core/result.js";
import { SEARCHED } from "../core/search.js";
import { seedCount } from "../core/seeds.js";
import { ahead } from "../engines/stopping.js";
import { joinedReach, reachOf } from "../search/branches.js";
import { type Corpus, idOf } from "../search/corpus.js";
import { Keeper } from "../search/keeper.js";
import type { RoundOutput } from "../search/round.js";
import type { Untraced } from "../search/scout.js";
import { agreeingIn, NO_SEARCH, type SavedSearch, type SearchState } from "../search/state.js";
import { callOf, type Run } from "./context.js";
import { seedSource } from "./sources.js";

/** For each seed and its edge case, so a third of the cases stay plain. */
const EDITS_A_SEED = 4;
/** Early rounds are short and run one by one, since each learns much from the last. */
const ROUND_SEEDS = { least: 100, most: 1000 };
const ROUNDS = { seedsForEach: 5000, most: 8 };

/** The instrumented engines are first tried on this many seeds. */
const SEEDS_TO_TRY = 20;

export interface Epoch {
  rounds: RoundOutput[];
  /** How many of the shard's seeds are done after it. */
  seeds: number;
}

export class Guide {
  #state: SearchState;
  #saved: SearchState;
  #untraced: Untraced | undefined;

  constructor(
    private readonly run: Run,
    private readonly plan: Plan,
    private readonly corpus: Corpus | undefined,
    stored = NO_SEARCH,
  ) {
    this.#state = this.#saved = stored;
    this.#tell();
  }

  /** How many of the shard's seeds the next epoch needs to have a verdict. Nothing if there is none left. */
  get nextEnd(): number | undefined {
    const [{ seeds }, { length, rounds }] = [this.#state, this.#shape];
    const all = seedCount(this.plan.seeds, this.plan.shard);
    return seeds < all ? Math.min(all, seeds + length * rounds) : undefined;
  }

  async search(signal: AbortSignal, endsAt?: number): Promise<Epoch> {
    const { plan, run } = this;
    const call = { ...callOf(run), signal };
    const { progress, findings } = run.journal.record;
    const { avoided = [], edges } = progress;
    const untraced = await this.#findUntraced(signal);
    if (this.corpus && !this.#state.hasStarted) {
      const cases = this.corpus.cases.map((one) => one.case);
      const { kept, reach } =
        cases.length > 0 ? await run.jobs.ask("distil", { cases, pinned: cases.length, untraced }, call) : NO_SEARCH;
      this.#state = this.#saved = { ...this.#state, kept, reach, hasStarted: true };
      this.#tell({ state: this.#saved });
    }
    const [{ seeds, kept }, { length }, end] = [this.#state, this.#shape, this.nextEnd ?? 0];
    const options = avoided.length > 0 ? avoiding(plan.generatorChoice, avoided) : plan.generatorChoice;
    const searching = [];
    for (let start = seeds; start < end; start += length) {
      const own = Array.from(seedSource(plan, avoided, start, Math.min(end, start + length)), ({ recipe }) => recipe);
      const all = edges === undefined ? own : own.flatMap((recipe) => [recipe, { ...recipe, edge: true }]);
      // One that has hung or crashed would only do so again.
      const plain = all.filter((recipe) => !["hang", "crash"].includes(findings.get(nameOf(recipe))?.verdict ?? ""));
      const input = { kept, plain, edits: EDITS_A_SEED * own.length, options, relationsEvery: plan.relationsEvery };
      searching.push(ahead(run.jobs.ask("search", { ...input, untraced, endsAt }, call)));
    }
    return { rounds: await Promise.all(searching), seeds: end };
  }

  /** Takes in what an epoch has kept. One that is not `whole` is not saved, so a resumed run goes through it again. */
  add({ rounds, seeds }: Epoch, isWhole: boolean): void {
    const state = { ...this.#state, seeds, kept: new Keeper(rounds.flatMap(({ kept }) => kept)).kept };
    for (const round of rounds) {
      for (const key of ["edits", "discarded", "artefacts", "givenUp"] as const) state[key] += round[key];
      state.reach = joinedReach(state.reach, round.reach);
    }
    this.#state = state;
    if (isWhole) this.#saved = state;
    this.corpus?.keepOnly([...this.#storedCases(false), ...agreeingIn(state)]);
    this.#tell(isWhole ? { state } : undefined);
  }

  /** Saves what a merge needs. With `distils`, it first leaves the corpus with only the cases that it needs, and the `failing` ones. */
  async finish(distils: boolean, failing: ReadonlySet<string>, signal: AbortSignal): Promise<void> {
    const { seeds, reach } = this.#state;
    const cases = this.corpus && distils && seeds > 0 ? await this.#needed(failing, signal) : undefined;
    if (cases) this.corpus?.keepOnly(cases);
    this.#tell({ state: this.#saved, last: { reach, cases: cases ?? agreeingIn(this.#state) } });
  }

  async #needed(failing: ReadonlySet<string>, signal: AbortSignal): Promise<AnyCase[]> {
    const { run } = this;
    const distinct = (...lists: AnyCase[][]): AnyCase[] => [
      ...new Map(lists.flat().map((one) => [idOf(one), one])).values(),
    ];
    const [users, earlier] = [distinct(this.#storedCases(true)), this.#storedCases(false)];
    const untraced = await this.#findUntraced(signal);
    // An earlier case may be there for a branch of an engine that this run cannot see into.
    const staying = distinct(
      users,
      earlier.filter((one) => untraced.some(Boolean) || failing.has(SEARCHED.corpus + idOf(one))),
    );
    const [cases, pinned] = [distinct(staying, earlier, agreeingIn(this.#state)), staying.length];
    const { needed } = await run.jobs.ask("distil", { cases, pinned, untraced }, { ...callOf(run), signal });
    return needed.filter((place) => place >= users.length).map((place) => cases[place]);
  }

  async #findUntraced(signal: AbortSignal): Promise<Untraced> {
    const recipes = Array.from(seedSource(this.plan, [], 0, SEEDS_TO_TRY), ({ recipe }) => recipe);
    this.#untraced ??= await this.run.jobs.ask("untraced", recipes, { signal });
    return this.#untraced;
  }

  #tell(saved?: SavedSearch): void {
    const { edits, discarded, artefacts, givenUp, kept, reach } = this.#state;
    const { rig, journal, tell } = this.run;
    const engines = rig.engines.map((spec, side) => ({
      name: spec.record.name,
      ...reachOf(reach, side),
      untraced: this.#untraced?.[side] ?? journal.record.progress.search?.engines[side]?.untraced,
    }));
    const search = { edits, discarded, artefacts, givenUp, kept: kept.length, engines };
    journal.write({ type: "searched", search, saved, corpusSize: this.corpus?.size });
    tell({ type: "searched", search });
  }

  #storedCases(ofUser: boolean): AnyCase[] {
    return this.corpus?.cases.flatMap((one) => (one.isUsers === ofUser ? [one.case] : [])) ?? [];
  }

  get #shape(): { length: number; rounds: number } {
    const { seeds } = this.#state;
    const length = Math.max(ROUND_SEEDS.least, Math.min(ROUND_SEEDS.most, seeds));
    return { length, rounds: Math.max(1, Math.min(ROUNDS.most, Math.floor(seeds / ROUNDS.seedsForEach))) };
  }
}
