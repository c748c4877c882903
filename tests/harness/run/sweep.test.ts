// The sweep with stand-ins for the jobs.
import { setImmediate as nextTurn } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { plainSeeds, seedSource, seedsBefore } from "../../../harness/run/sources.js";
import { sweep } from "../../../harness/run/sweep.js";
import { emptyBatch } from "../../../harness/run/sweeper.js";

/** A job dies as soon as it is given the fatal seed, with all that it has not told yet. With `once`, only the first does. */
function jobsOf(count: number, fatal?: number, once = false) {
  const jobs = [];
  let deaths = 0;
  const start = () => ({
    hasDied: false,
    async ask(task, cases, { tell }) {
      if (task !== "sweep") return undefined;
      if (cases.some(({ recipe }) => recipe.seed === fatal) && !(once && deaths++ > 0)) this.hasDied = true;
      await nextTurn();
      if (this.hasDied) throw new Error("died");
      for (const _ of cases) tell({ ...emptyBatch(), compared: 1 });
      return 1;
    },
  });
  const at = (place: number) => {
    if (jobs[place]?.hasDied !== false) jobs[place] = start();
    return jobs[place];
  };
  return { count, at };
}

async function taken(jobs, last: number, onSeed = (_seed, _earlier) => undefined) {
  const seeds = [];
  const take = async (_, { recipe: { seed } }, earlier) => seeds.push(seed) && onSeed(seed, earlier);
  const ended = await sweep(jobs, plainSeeds({ first: 1, last }, {}), {}, take).catch((error) => error.message);
  return { seeds, ended };
}
const upTo = (last: number) => Array.from({ length: last }, (_, i) => i + 1);
const jobCounts = fc.integer({ min: 1, max: 5 });

test("verdicts come in the source's order, whatever the number of jobs", async () => {
  const property = fc.asyncProperty(jobCounts, fc.integer({ min: 1, max: 400 }), async (count, last) => {
    expect(await taken(jobsOf(count), last)).toEqual({ seeds: upTo(last), ended: undefined });
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test("every seed before the one on which a job dies gets its verdict, and no later one", async () => {
  const property = fc.asyncProperty(jobCounts, fc.integer({ min: 1, max: 200 }), async (count, fatal) => {
    expect(await taken(jobsOf(count, fatal), 200)).toEqual({ seeds: upTo(fatal - 1), ended: "died" });
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test("a death that does not come again still ends the sweep with its error", async () => {
  expect((await taken(jobsOf(2, 9, true), 200)).ended).toBe("died");
});

test("a sweep that is stopped before the fatal seed ends with no error", async () => {
  expect(await taken(jobsOf(1, 9), 200, (seed) => (seed === 3 ? "found" : undefined))).toEqual({
    seeds: [1, 2, 3],
    ended: "found",
  });
});

test("the cases before one are those that the same job was given", async () => {
  const earlierOf = async (count: number) =>
    (await taken(jobsOf(count), 20, (seed, earlier) => (seed === 10 ? earlier().map((one) => one.seed) : undefined)))
      .ended;
  expect([await earlierOf(1), await earlierOf(2)]).toEqual([upTo(9), [1, 2, 3, 4, 9]]);
});

test("the seeds of a plan carry their options, and ten in eleven leave out what is avoided", () => {
  const plan = {
    seeds: { first: 1, last: 44 },
    shard: { index: 2, count: 2 },
    generatorChoice: { size: "tiny" },
    relationsEvery: 3,
  };
  const planned = [...seedSource(plan, ["heal"], 1)];
  expect(planned[0]).toMatchObject({ name: "4", recipe: { seed: 4, options: { size: "tiny", without: ["heal"] } } });
  expect(planned.filter(({ recipe }) => !recipe.options.without).map(({ name }) => name)).toEqual(["22", "44"]);
  expect(planned.filter(({ relations }) => relations).every(({ recipe }) => recipe.seed % 6 === 0)).toBe(true);
  expect(seedsBefore({ seed: 10 }, 3, plan).map(({ seed }) => seed)).toEqual([4, 6, 8]);
});
