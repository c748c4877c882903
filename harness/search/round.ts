/**
 * One round of a search. It runs a share of the plain cases and then edits of the kept ones, in new processes and in a
 * fixed order. So its result depends on its input alone, even if an engine caches, and whichever job runs it.
 */

import type { AnyCase, GeneratorChoice } from "../core/case.js";
import { isFault } from "../core/failure.js";
import { played, redraw, type SeedRecipe } from "../core/make.js";
import { Random } from "../core/random.js";
import type { Pool } from "../engines/pool.js";
import { inOrder } from "../engines/stopping.js";
import type { Operands } from "../engines/tracing/record.js";
import type { Excuses } from "../findings/known.js";
import { drawsText } from "../findings/size.js";
import type { BranchReach } from "./branches.js";
import { Editor } from "./editor.js";
import { outcomesOf, promiseOf } from "./features.js";
import { Keeper, type Kept } from "./keeper.js";
import { type Found, Referee } from "./referee.js";
import { type Scout, type Scouted, type Untraced, withScout } from "./scout.js";

/** A generation is this many edits of each of this many kept cases. The next one learns from it. */
const GENERATION = { parents: 6, edits: 8 };
const CASES_AHEAD = 48;
/** Crashes and hangs cost a new process or a whole timeout each, so a round ends once they come to about this long. */
const FAULTS_MS = { most: 30_000, crash: 300 };
/** A round ends after this many generations in a row with no new case. */
const MOST_BARREN = 10;

export interface RoundInput {
  kept: Kept[];
  /** Their verdicts are not the round's to give. */
  plain: SeedRecipe[];
  edits: number;
  options: GeneratorChoice;
  relationsEvery: number;
  untraced: Untraced;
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
  givenUp: number;
  found: Found[];
  isCutShort: boolean;
}

export function searchRound(pool: Pool, excuses: Excuses, input: RoundInput): Promise<RoundOutput> {
  return withScout(pool, input.untraced, (scout) =>
    pool.fresh((plain) => new Round(pool, input, scout, new Referee(pool, excuses, scout, plain)).perform()),
  );
}

class Round {
  readonly #keeper: Keeper;
  readonly #random: Random;
  readonly #editor: Editor;
  readonly #operands = new WeakMap<AnyCase, Promise<Operands[]>>();
  readonly #sum = { edits: 0, discarded: 0, isCutShort: false };
  #faultsMs = 0;

  constructor(
    private readonly pool: Pool,
    private readonly input: RoundInput,
    private readonly scout: Scout,
    private readonly referee: Referee,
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
    for await (const [, scouted] of inOrder(input.plain, run, () => CASES_AHEAD)) {
      this.#take(scouted);
      if (!this.#mayGoOn()) break;
    }
    for (let barren = 0; this.#sum.edits < input.edits && barren < MOST_BARREN && this.#mayGoOn(); ) {
      const before = this.#sum.edits;
      await this.#generation();
      barren = this.#sum.edits > before ? 0 : barren + 1;
    }
    // After too many faults, cases that were sent ahead are still in the engines.
    if (this.#sum.edits > 0 && !this.#hasTooManyFaults) await this.referee.finish();
    const { found, artefacts } = this.referee;
    return {
      ...this.#sum,
      found,
      artefacts,
      givenUp: Number(this.#hasTooManyFaults),
      kept: this.#keeper.kept,
      reach: scout.branches.reach,
    };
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
      if (this.#take(scouted) || scouted.failures.length > 0) await this.referee.judge(scouted);
      if (this.#hasTooManyFaults) return;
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

  /** Returns whether it is kept for something new. */
  #take(scouted: Scouted): boolean {
    const { case: ran, features, cost, failures, discarded } = scouted;
    this.referee.note(scouted);
    for (const { verdict } of failures.filter(isFault))
      this.#faultsMs += verdict === "hang" ? this.pool.rig.limits.timeoutMs : FAULTS_MS.crash;
    if (failures.some(isFault) || discarded) return false;
    const failing = failures.length > 0 && { features: outcomesOf(this.pool.rig.game, scouted), fails: true };
    return this.#keeper.offer({ case: ran, features, cost, turns: 0, ...failing });
  }

  #mayGoOn(): boolean {
    this.#sum.isCutShort ||= Date.now() >= (this.input.endsAt ?? Number.POSITIVE_INFINITY);
    return !this.#sum.isCutShort && !this.#hasTooManyFaults;
  }

  get #hasTooManyFaults(): boolean {
    return this.#faultsMs + FAULTS_MS.crash * this.referee.restarts >= FAULTS_MS.most;
  }
}
