// The promise itself: whatever features a run uses, it is not green if a case that it compared shows a second bug.
// PROMISE_RUNS=120 runs it long, and PROMISE_SEED picks other examples.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { RecordingRandom } from "../../../harness/core/draws.js";
import { fileAsKnown } from "../../../harness/run/pinning.js";
import { merge, run } from "../../../spellgrid/index.js";
import { FIXTURES, fileWith, folder } from "../../support/cli.js";
import { Repo } from "../../support/repo.js";
import { BUGS, generate, stackWith } from "../fixtures/stack.js";

const numRuns = Number(process.env.PROMISE_RUNS ?? 2);

const example = fc.record({
  bugs: fc.shuffledSubarray(Object.keys(BUGS), { minLength: 2, maxLength: 2 }),
  excuse: fc.constantFrom("known", "since", "known and since"),
  // The second bug is in a file that the game imports, or in one that it only reads.
  through: fc.constantFrom("import", "data"),
  committed: fc.boolean(),
  threeEngines: fc.boolean(),
  baseline: fc.boolean(),
  sharded: fc.boolean(),
  resumed: fc.boolean(),
  keepGoing: fc.boolean(),
  jobs: fc.constantFrom(1, 2),
  first: fc.integer({ min: 1, max: 200 }),
  count: fc.integer({ min: 2, max: 14 }),
});

/** What each step gives, up to a crash. */
function traceOf(bugs: string[], seed: number, isEdge = false) {
  const [engine, items, trace] = [stackWith(bugs), [], []];
  for (const step of generate(seed, { random: new RecordingRandom(seed, undefined, isEdge) }).script) {
    try {
      trace.push(engine.step(items, step));
    } catch (error) {
      trace.push(error.message);
    }
    if (items.includes("broken")) return trace.with(-1, "a crash");
  }
  return trace;
}

const gameWith = (threeEngines: boolean) => `import { readFileSync } from "node:fs";
  import { generate, stackWith } from "./stack.mjs";
  import imported from "./import.mjs";
  const { first, second } = JSON.parse(readFileSync(new URL("data.json", import.meta.url), "utf8"));
  const later = [...imported, ...second];
  export default { generate, engines: { a: stackWith([]), ${threeEngines ? "b: stackWith(first), c: stackWith(later)" : "b: stackWith([...later, ...first])"} } };`;

async function check({ bugs: [filed, second], excuse, through, committed, threeEngines, first, count, ...features }) {
  const repo = new Repo({
    "stack.mjs": readFileSync(join(FIXTURES, "stack.js"), "utf8"),
    "import.mjs": "export default [];",
    "data.json": { first: [filed], second: [] },
    "game.mjs": gameWith(threeEngines),
  });
  const [game, since, from] = [repo.at("game.mjs"), repo.git("rev-parse", "HEAD"), folder()];
  const failing = Array.from({ length: 2000 }, (_, i) => 1001 + i)
    .filter((seed) => traceOf([filed], seed).join() !== traceOf([], seed).join())
    .slice(0, 4);
  const { groups } = await run({ game, seeds: failing, keepGoing: true, examineAll: true, out: from, timeout: "2m" });
  const known = fileWith("[]");
  const ids = groups.map(({ id }) => id);
  await fileAsKnown(ids, { from, known, reason: filed });

  const change = { import: `export default ["${second}"];`, data: { first: [filed], second: [second] } }[through];
  repo[committed ? "commit" : "write"]({ [through === "data" ? "data.json" : "import.mjs"]: change });
  const options = {
    game,
    seeds: { first, last: first + count - 1 },
    known: excuse.includes("known") ? known : undefined,
    since: excuse.includes("since") ? since : undefined,
    keepGoing: features.keepGoing,
    jobs: features.jobs,
    timeout: "2m",
  };
  const baseline = features.baseline ? from : undefined;
  const runPart = async (own) => {
    const [out, stop] = [folder(), new AbortController()];
    const onProgress = ({ type }) => type === "found" && stop.abort();
    if (features.resumed) await run({ ...options, ...own, out, signal: stop.signal, onProgress });
    return { ...(await run({ ...options, ...own, out, resume: features.resumed })), out };
  };
  const shardsOf = async () => [(await runPart({ shard: "1/2" })).out, (await runPart({ shard: "2/2" })).out];
  const result = features.sharded
    ? await merge({ game, shards: await shardsOf(), baseline, out: folder() })
    : await runPart({ baseline });

  const [before, after] = threeEngines ? [[], [second]] : [[filed], [second, filed]];
  const seeds = Array.from({ length: count }, (_, i) => first + i);
  const withEdges = (all: number[]) => all.flatMap((seed) => [false, true].map((isEdge) => [seed, isEdge] as const));
  const shows = withEdges(seeds).some((one) => {
    const [right, then, now] = [[], before, after].map((bugs) => traceOf(bugs, ...one));
    return now.some((answer, i) => answer !== then[i] && answer !== right[i]);
  });
  const isSame = (one: readonly [number, boolean]) => traceOf(before, ...one).join() === traceOf(after, ...one).join();
  const ranSame = withEdges([...failing, ...seeds]).every(isSame);
  if (shows) expect(result.exitCode).toBe(1);
  if (shows && baseline && features.keepGoing) expect(result.groups.map((group) => group.baseline)).toContain("new");
  // So that a rig which is always red does not pass. A shard of one seed may well compare nothing, which is not green.
  const isEmpty = features.sharded && count < 4 && /^in shard .*nothing of substance/.test(result.trouble);
  if (ranSame && options.since && !baseline) expect(result.exitCode, result.trouble).toBe(isEmpty ? 2 : 0);
}

test("a run that compares a case which shows a second bug is not green", {
  tags: "slow",
  timeout: 120_000 * numRuns,
}, async () => {
  const seed = Number(process.env.PROMISE_SEED ?? 1);
  await fc.assert(fc.asyncProperty(fc.noBias(example), check), { seed, numRuns, endOnFailure: true });
});
