import type { AnyCase } from "../core/case.js";
import { badInput, RigError } from "../core/errors.js";
import { sumOf, type TogetherSet } from "../core/figures.js";
import type { RunOptions } from "../core/options.js";
import { Random } from "../core/random.js";
import { withPool } from "../engines/pool.js";
import { scratchFolder } from "../engines/reaper.js";
import type { Rig } from "../engines/rig.js";
import { readCase } from "../files/cases.js";
import { checkAll } from "../findings/probe.js";
import { runGame } from "../run/run.js";
import { type Planted, plantText, withBugs } from "./planted.js";

const MOST_DRAWS = 20;

/** Draws the set with this number: `size` bugs, of which no two patch the same place. */
export async function drawSet(rig: Rig, bugs: readonly Planted[], size: number, number: number): Promise<Planted[]> {
  const random = new Random(number, "together");
  for (let left = size <= bugs.length ? MOST_DRAWS : 0; left > 0; left--) {
    const drawn = random.shuffled(bugs).slice(0, size);
    const fits = await withBugs(rig, drawn).catch((error) =>
      error instanceof RigError ? undefined : Promise.reject(error),
    );
    if (fits) return drawn;
  }
  throw badInput(`--together: found no ${size} bugs among these ${bugs.length} that can be planted at once`);
}

/** Makes a run with all the bugs, and learns each finding's true bug by replaying its case under each bug alone. */
export async function measureSet(rig: Rig, bugs: readonly Planted[], options: RunOptions): Promise<TogetherSet> {
  const { result } = await runGame({ ...options, plant: bugs.map(plantText), keepGoing: true, out: scratchFolder() });
  const { findings, groups } = result;
  const cases = await Promise.all([
    ...findings.map(({ original }) => readCase(original)),
    ...groups.map(({ exhibit }) => exhibit.case),
  ]);
  const indexes: number[][] = [];
  for (const bug of bugs) indexes.push(await firstFailures(await withBugs(rig, [bug]), cases));
  // The bug that shows first is the one that was reported.
  const trueBugs = cases.map((_, i) => {
    const first = Math.min(...indexes.map((own) => own[i]));
    return bugs.filter((_bug, place) => Number.isFinite(first) && indexes[place][i] === first).map(({ name }) => name);
  });
  const ofFinding = new Map(findings.map(({ name }, i) => [name, trueBugs[i]]));
  const ofLeader = trueBugs.slice(findings.length);
  const found = [...new Set(trueBugs.filter(({ length }) => length === 1).flat())];
  const isUnderOwn = (member: string, group: number): boolean =>
    ofFinding.get(member)?.some((bug) => ofLeader[group].includes(bug)) === true;
  return {
    bugs: bugs.map(({ name }) => name),
    found,
    hidden: found.filter((bug) => !ofLeader.flat().includes(bug)),
    groups: groups.length,
    findings: sumOf(groups, ({ members }) => members.length),
    underOwnBug: groups.flatMap(({ members }, i) => members.filter((member) => isUnderOwn(member, i))).length,
  };
}

/** For each case, the frame at which it first fails; infinity if it does not. */
function firstFailures(rig: Rig, cases: readonly AnyCase[]): Promise<number[]> {
  return withPool(rig, undefined, async (pool) => {
    const outcomes = await checkAll(
      pool,
      cases.map((one) => ({ ...one, via: undefined })),
    );
    // A crash leaves no frames, so it hides any difference before it.
    return outcomes.map(({ failures: [failure] }) => (failure ? (failure.index ?? -1) : Number.POSITIVE_INFINITY));
  });
}
