import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { TARGETS, writeGame } from "../../../scripts/bench/targets.js";
import { merge, replay, run } from "../../../spellgrid/index.js";
import { diffrig, fileWith, folder, moduleWith, readJson, sums } from "../../support/cli.js";

const guided = (game, options = {}) => run({ game, guided: true, out: false, ...options });
const gameWith = (b: string, generate = 'random.string(0, 9, "abcdefgh")', a = "() => false") =>
  moduleWith(`export default { generate: (seed, { random }) => ${generate},\nengines: { a: ${a},\nb: ${b} } };`);

test.each([
  ["a literal number", 0x5eed1e55],
  ["a computed number", [..."diffrig"].reduce((key, c) => (key * 31 + c.charCodeAt(0)) % 2 ** 32, 7)],
  ["a prefix of text", "#!magic"],
  ["a prefix of picked letters", [..."quartz"]],
  ["a key and a value", "mode=debug"],
  ["five bytes", [0x89, 0x50, 0x4e, 0x47, 0x0d]],
  ["nine steps", "open lock write seek read flush write stat close".split(" ")],
  ["brackets eight deep", "(((((((())))))))"],
])("100,000 cases find %s, and shrink it", { tags: "slow" }, async (name, least) => {
  const { groups, cases } = await guided(writeGame(TARGETS[name], folder()), { seeds: 16_000 });
  expect(groups[0].exhibit.case.setup).toEqual(least);
  expect(cases).toBeLessThan(100_000);
});

test("every edited case is one that the generator could make, and a finding replays with no search", async () => {
  const generate = "({ low: random.int(1, 5), text: random.string(3, 6, 'abcdef') })";
  const isOutside = "!(low >= 1 && low <= 5 && /^[a-f]{3,6}$/.test(text)) || low === 9 || text === 'xyz'";
  const outside = await guided(gameWith(`({ low, text }) => ${isOutside}`, generate), { seeds: 200 });
  expect([outside.exitCode, outside.search.edits > 500]).toEqual([0, true]);

  const game = gameWith("({ text }) => text === 'decafe'", generate);
  const [{ name, case: file }] = (await guided(game, { seeds: 200, out: folder() })).findings;
  expect([name.slice(0, 7), (await replay({ game, case: file })).exitCode]).toEqual(["guided-", 1]);
});

test("the result is the same for any number of jobs, after a resume, and though an engine caches", {
  tags: "slow",
}, async () => {
  const cached = "((seen) => (s) => { if (!seen.has(s[0])) seen.add(s[0]); return s.startsWith('beadc'); })(new Set())";
  const [game, out] = [gameWith(cached), folder()];
  const options = { seeds: 400, keepGoing: true, shrinkTime: 0 };
  const gist = ({ search, findings }) => [search, findings.map(({ name }) => name)];
  const whole = await guided(game, { ...options, jobs: 1 });
  const stop = new AbortController();
  const onProgress = (event) => event.type === "compared" && event.compared > 200 && stop.abort();
  expect((await guided(game, { ...options, out, signal: stop.signal, onProgress })).stop).toBe("interrupted");
  expect(gist(await guided(game, { ...options, out, resume: true, jobs: 2 }))).toEqual(gist(whole));
  expect(whole.findings.length).toBeGreaterThan(1);
  await expect(run({ game, ...options, out, resume: true })).rejects.toThrow("--guided: true against false");
});

test("the reports show each engine's branches, in a package too, and the functions never entered", {
  tags: "slow",
}, async () => {
  const game = moduleWith(
    `import twice from "twice";
    export default { generate: (seed, { random }) => random.int(0, 9), engines: { a: (n: number) => n + n, b: twice } };`,
    "game.ts",
  );
  const own = join(dirname(game), "node_modules/twice");
  moduleWith(
    "module.exports = (n) => n < 0 ? negative(n) : 2 * n;\nfunction negative(n) { return n; }",
    "index.js",
    own,
  );
  const shards = [folder(), folder()];
  for (const [i, out] of shards.entries()) await guided(game, { seeds: 20, shard: `${i + 1}/2`, out });
  const out = folder();
  const { search } = await merge({ game, shards, out });
  expect(search.engines).toMatchObject([
    { reached: 1, branches: 1, neverEntered: [] },
    { reached: 2, branches: 4, neverEntered: [{ name: "negative", file: "node_modules/twice/index.js", line: 2 }] },
  ]);
  expect(search.edits).toBe(
    readJson(shards[0], "result.json").search.edits + readJson(shards[1], "result.json").search.edits,
  );
  for (const report of ["report.html", "summary.md", "junit.xml"])
    expect(readFileSync(join(out, report), "utf8")).toContain("engine-b reached 2 of 4 branches");
});

test("a run says so if nothing can be instrumented", async () => {
  const { stdout, exitCode } = await diffrig("run", ...sums(), "--guided", "--seeds", "5", "--out", folder());
  expect(stdout).toContain("engine-a and engine-b cannot be instrumented: it is a command");
  expect([exitCode, stdout.includes("Nothing can be instrumented")]).toEqual([0, true]);
});

test("a difference that only the instrumentation makes is no finding", async () => {
  const game = gameWith("function own(s) { return s === 'headache' && String(own).length > 90; }");
  expect(await guided(game, { seeds: 100 })).toMatchObject({ exitCode: 0, search: { artefacts: 1 } });
});

test("state that an edited case leaks is a finding", { tags: "slow" }, async () => {
  const game = gameWith("((n) => (s) => { const was = n; n = s === 'headache'; return was && !n; })(false)");
  const { groups } = await guided(game, { seeds: 100 });
  expect(groups[0].cause.verdict).toBe("leaked state");
});

test("a damaged search is refused by name", async () => {
  const [game, out] = [gameWith("() => false"), folder()];
  await guided(game, { seeds: 5, out });
  fileWith({ state: { seeds: "five" } }, "search.json", out);
  await expect(guided(game, { seeds: 5, out, resume: true })).rejects.toThrow(/search\.json: state\./);
});

test.each([
  [
    "a timer that throws after the last case",
    "(s) => { if (s === 'headache') setTimeout(() => { throw new Error('late'); }, 60_000); return false; }",
  ],
  [
    "a difference in a function that is rebuilt from its text",
    "(s) => s === 'headache' && new Function('return ' + ((t) => t.length > 0))()(s)",
  ],
])("%s is a finding", { tags: "slow" }, async (_, engine) => {
  expect((await guided(gameWith(engine), { seeds: 100, shrinkTime: 0 })).exitCode).toBe(1);
});

test("a crash that comes only every other time is not put down to the instrumentation", async () => {
  const mark = JSON.stringify(join(folder(), "mark"));
  const fs = "process.getBuiltinModule('node:fs')";
  const flaky = `(s) => { if (s !== 'headache') return false; ${fs}.appendFileSync(${mark}, 'x'); if (${fs}.statSync(${mark}).size % 2) process.exit(3); return false; }`;
  expect(await guided(gameWith(flaky), { seeds: 100, shrinkTime: 0 })).toMatchObject({
    exitCode: 1,
    search: { artefacts: 0 },
  });
});

test("an engine that fails once its code is changed runs as it is, and the run says so", async () => {
  const apart = "(s) => process.getBuiltinModule('node:vm').runInNewContext('(' + ((t) => t === 'z') + ')')(s)";
  const { exitCode, search } = await guided(gameWith(apart), { seeds: 20 });
  expect([exitCode, ...search.engines.map(({ untraced }) => untraced)]).toEqual([
    0,
    undefined,
    "it fails when its code is changed",
  ]);
});
