/**
 * One round of a search. It runs a share of the plain cases and then edits of the kept ones, in new processes and in a
 * fixed order. So its result depends on its input alone, even if an engine caches, and whichever job runs it.
 */

import type { AnyCase, GeneratorChoice } from "../core/case.js";
import { isFault } from "../core/failure.js";
import { played, redraw, type SeedRecipe } from "../core/make.js";
import { Random } from "../core/random.js";
import { SEARCHED } from "../core/search.js";
import { inputsOnly } from "../core/written.js";
import { WORK } from "../engines/lineup.js";
import type { Pool } from "../engines/pool.js";
import { inOrder } from "../engines/stopping.js";
import type { Operands } from "../engines/tracing/record.js";
import { MEMORY_CASES } from "../findings/confirm.js";
import { type Excuses, type Sighting, sight } from "../findings/known.js";
import { warm } from "../findings/probe.js";
import { drawsText } from "../findings/size.js";
import type { BranchReach } from "./branches.js";
import { idOf } from "./corpus.js";
import { Editor } from "./editor.js";
import { outcomesOf, promiseOf } from "./features.js";
import { Keeper, type Kept } from "./keeper.js";
import { type Scout, type Scouted, withScout } from "./scout.js";

/** A generation is this many edits of each of this many kept cases. The next one learns from it. */
const GENERATION = { parents: 6, edits: 8 };
const CASES_AHEAD = 48;
/** A flaky case seldom fails this many times in a row. */
const STEADY_TIMES = 10;
/** Crashes and hangs cost a new process or a whole timeout each, so a round ends once they have cost this much work. */
const FAULT_WORK = 3 * WORK.hang;
/** A round ends after this many generations in a row with no new case. */
const MOST_BARREN = 10;

export interface RoundInput {
  kept: Kept[];
  /** Their verdicts are not the round's to give. */
  plain: SeedRecipe[];
  edits: number;
  options: GeneratorChoice;
  relationsEvery: number;
  /** As `Date.now()`. */
  endsAt?: number;
}

export interface RoundOutput {
  kept: Kept[];
  reach: BranchReach;
  edits: number;
  discarded: number;
  /** How many edits failed only while the engines were instrumented. */
  artefacts: number;
  /** `earlier` is there if the case did not fail alone. */
  found: { name: string; sighting: Sighting; earlier?: AnyCase[] }[];
  isCutShort: boolean;
}

export function searchRound(pool: Pool, excuses: Excuses, input: RoundInput): Promise<RoundOutput> {
  return withScout(pool, (scout) => new Round(pool, excuses, input, scout).perform());
}

class Round {
  readonly #keeper: Keeper;
  readonly #random: Random;
  readonly #editor: Editor;
  readonly #operands = new WeakMap<AnyCase, Promise<Operands[]>>();
  readonly #history: AnyCase[] = [];
  readonly #sum = { edits: 0, discarded: 0, artefacts: 0, found: [] as RoundOutput["found"], isCutShort: false };
  #faultWork = 0;

  constructor(
    private readonly pool: Pool,
    private readonly excuses: Excuses,
    private readonly input: RoundInput,
    private readonly scout: Scout,
  ) {
    this.#keeper = new Keeper(input.kept);
    this.#random = new Random(input.plain[0]?.seed ?? 0, "search");
    this.#editor = new Editor(pool.rig.game, input.options, this.#random);
  }

  async perform(): Promise<RoundOutput> {
    const { scout, input } = this;
    const run = async (recipe: SeedRecipe): Promise<Scouted> => {
      const [made, { draws }] = redraw(this.pool.rig.game, recipe);
      const origin = { ...made.origin, ...(draws.length > 0 && { draws: drawsText(draws) }) };
      return scout.run(await played({ ...made, origin }, scout.lineup.pickMoves));
    };
    for await (const [, scouted] of inOrder(input.plain, run, () => CASES_AHEAD)) if (!this.#take(scouted)) break;
    this.#faultWork = 0;
    for (let barren = 0; this.#sum.edits < input.edits && barren < MOST_BARREN && this.#mayGoOn(); ) {
      const before = this.#sum.edits;
      await this.#generation();
      barren = this.#sum.edits > before ? 0 : barren + 1;
    }
    return { ...this.#sum, kept: this.#keeper.kept, reach: scout.branches.reach };
  }

  async #generation(): Promise<void> {
    const { scout, input } = this;
    const [editor, random, sum] = [this.#editor, this.#random, this.#sum];
    const drawn = this.#keeper.holders.filter((one) => one.case.origin?.draws !== undefined);
    if (drawn.length === 0) return;
    const parents = Array.from({ length: GENERATION.parents }, () => this.#parentAmong(drawn));
    const operands = await Promise.all(parents.map((parent) => this.#operandsOf(parent)));
    const edits = parents.flatMap((parent, i) => {
      editor.learn(operands[i]);
      const edit = (): AnyCase | [] => editor.edited(parent, operands[i], () => random.pick(drawn).case) ?? [];
      return Array.from({ length: GENERATION.edits }, edit).flat();
    });
    let started = sum.edits;
    const run = async (edit: AnyCase): Promise<Scouted> => {
      const relations = ++started % input.relationsEvery === 0 ? this.pool.rig.game.relations : undefined;
      return scout.run(await played(edit, scout.lineup.pickMoves), relations);
    };
    for await (const [, scouted] of inOrder(edits.slice(0, input.edits - sum.edits), run, () => CASES_AHEAD)) {
      sum.edits++;
      if (scouted.discarded) sum.discarded++;
      if (scouted.failures.length > 0) await this.#judge(scouted);
      if (!this.#take(scouted)) return;
    }
  }

  /** The less a case has been edited, and the more its features promise, the likelier it is. */
  #parentAmong(drawn: Keeper["holders"]): AnyCase {
    const staleness = ({ turns, held }: Keeper["holders"][0]): number =>
      (turns + 1) / [...held.keys()].reduce((most, feature) => Math.max(most, promiseOf(feature)), 1);
    const rivals = this.#random.several(1, 12, () => this.#random.pick(drawn));
    const parent = rivals.reduce((best, rival) => (staleness(rival) < staleness(best) ? rival : best));
    parent.turns++;
    return parent.case;
  }

  #operandsOf(parent: AnyCase): Promise<Operands[]> {
    if (!this.#operands.has(parent)) this.#operands.set(parent, this.scout.operandsOf(parent));
    return this.#operands.get(parent) as Promise<Operands[]>;
  }

  /** Returns whether the round may go on. */
  #take(scouted: Scouted): boolean {
    const { case: ran, features, cost, failures, discarded, work } = scouted;
    this.#history.push(ran);
    if (failures.some(isFault)) this.#faultWork += work;
    else if (failures.length > 0)
      this.#keeper.offer({ case: ran, features: outcomesOf(this.pool.rig.game, scouted), cost, turns: 0, fails: true });
    else if (!discarded) this.#keeper.offer({ case: ran, features, cost, turns: 0 });
    return this.#mayGoOn();
  }

  #mayGoOn(): boolean {
    this.#sum.isCutShort ||= Date.now() >= (this.input.endsAt ?? Number.POSITIVE_INFINITY);
    return !this.#sum.isCutShort && this.#faultWork < FAULT_WORK;
  }

  /** The engines as they are give the verdict. If they agree, the failure is unsteady, or else is the instrumentation's. */
  async #judge({ case: edit, failures: traced }: Scouted): Promise<void> {
    const { pool, excuses } = this;
    const { relations } = pool.rig.game;
    const { failures } = await warm(pool)(edit, { relations });
    const name = SEARCHED.guided + idOf(edit);
    if (failures.length > 0) this.#sum.found.push({ name, sighting: await sight(pool, excuses, failures) });
    else if (await this.#failsWhenTraced(edit)) this.#sum.artefacts++;
    else
      this.#sum.found.push({
        name,
        sighting: await sight(pool, excuses, traced),
        earlier: this.#history.slice(-MEMORY_CASES).map(inputsOnly),
      });
  }

  /** Whether it fails in new instrumented processes, time after time. */
  async #failsWhenTraced(edit: AnyCase): Promise<boolean> {
    this.#faultWork += WORK.start;
    return withScout(this.pool, async (scout) => {
      for (let left = STEADY_TIMES; left > 0; left--) {
        const { failures } = await scout.run(edit, this.pool.rig.game.relations);
        if (failures.length === 0 || failures.some(isFault)) return failures.length > 0;
      }
      return true;
    });
  }
}
