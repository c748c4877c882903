// A run is not green while any case that an earlier run has stored still fails.

import { randomUUID } from "node:crypto";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { runNight } from "../../../harness/nightly/night.js";
import { fileAsKnown } from "../../../harness/run/pinning.js";
import { merge, run } from "../../../spellgrid/index.js";
import { DIFFRIG, fileWith, folder } from "../../support/cli.js";
import { runOf } from "../../support/games.js";
import { gameWith, rerunning, table } from "../../support/relations.js";
import { Repo } from "../../support/repo.js";

/** Seeds that no baseline of these tests has met. */
const later = { seeds: [100, 101] };
const quick = { seeds: 2, shrinkTime: 0 };
const exitOf = async (game, options = {}) => (await runOf(game, { ...quick, ...options })).exitCode;
const knownFile = (match) => fileWith([{ reason: "filed", match }]);

test("a case of the baseline whose relation holds again stays red for its other related cases", async () => {
  const only = (setups) => [
    { name: "r", check: (trace, rerun) => trace.case.setup === 1 && rerunning(...setups).check(trace, rerun) },
  ];
  const { out: baseline } = await runOf(gameWith(only(["shared"])), quick);
  expect(await exitOf(gameWith(only(["meant", "bug"])), { ...later, baseline })).toBe(1);
});

describe("a baseline whose cases have a known difference on a related case", () => {
  const game = (a, b) => ({
    ...gameWith([rerunning("meant")]),
    engines: { a, b: (n) => (n === "meant" ? { isNew: true } : b(n)) },
  });
  const [right, wrong] = [() => 0, () => 2];
  const afterwards = async (a, b) => {
    const { out: baseline } = await runOf(game(right, wrong), { ...quick, keepGoing: true });
    const { exitCode, gone } = await runOf(game(a, b), { ...quick, ...later, baseline });
    return [exitCode, gone.length];
  };
  const throwing = (n) => (n < 100 ? n.no.field : 0);

  test.each([
    ["is fixed once they pass", right, right, [0, 1]],
    ["is not fixed while a later one fails", right, (n) => (n === 2 ? 2 : 0), [1, 0]],
    ["is not fixed if every engine now throws", throwing, throwing, [2, 0]],
  ])("%s", async (_, a, b, expected) => {
    expect(await afterwards(a, b)).toEqual(expected);
  });
});

describe("once a seed's finding is fixed, and the relation behind it", () => {
  const check = (trace, rerun) => trace.case.setup % 100 === 2 && rerunning("bug", "shared").check(trace, rerun);
  const gameOf = (mended = {}) => gameWith([{ name: "r", check }], mended, mended);
  const outcomes = [
    ["is still broken", gameOf({ bug: 0 }), [1, "broken relation"]],
    ["holds too", gameOf({ bug: 0, shared: 0 }), [0]],
  ];
  const outcomeOf = ({ exitCode, groups }) => [exitCode, ...groups.map(({ cause }) => cause.verdict)];

  test.each(outcomes)("%s, with a baseline", async (_, game, expected) => {
    const { out: baseline } = await runOf(gameOf(), quick);
    expect(outcomeOf(await runOf(game, { ...quick, ...later, baseline }))).toEqual(expected);
  });

  test.each(outcomes)("%s, in a second try at a night", async (_, game, expected) => {
    const night = { date: "2030-01-01", out: folder(), corpus: false, regressions: false, shrinkTime: 0 };
    expect((await runNight({ ...night, game: gameOf(), seeds: 2 })).result.exitCode).toBe(1);
    expect(outcomeOf((await runNight({ ...night, game, seeds: 1 })).result)).toEqual(expected);
  });
});

test("a second related case that every engine now throws on is not taken for fixed", async () => {
  const check = (trace, rerun) => trace.case.setup === 1 && rerunning("bug", "other").check(trace, rerun);
  const game = (a, b) => ({ generate: (seed) => seed, engines: { a, b }, relations: [{ name: "r", check }] });
  const { out: baseline } = await runOf(game(table({}), table({ bug: 1, other: 1 })), quick);
  const throwing = (input) => (input === "other" ? input.no.field : 0);
  expect(await exitOf(game(throwing, throwing), { ...later, baseline })).toBe(2);
});

test("a related case that leads in place of a known crash keeps the seed's other cases for the next run", async () => {
  const engine = (results) => ({
    start: (setup) => setup,
    step: () => 0,
    show: (setup) => (results[setup] === "crash" ? setup.no.field : (results[setup] ?? 0)),
  });
  const relations = ["known", "first", "second"].map((setup) => ({
    name: setup,
    check: async (trace, rerun) => void (trace.case.setup === 1 && (await rerun({ setup, script: [] }))),
  }));
  const game = (results) => ({
    generate: (seed) => ({ setup: seed, script: [1] }),
    engines: { a: engine({}), b: engine({ known: "crash", ...results }) },
    relations,
  });
  const known = knownFile({ crash: "field" });
  const { out: baseline } = await runOf(game({ first: 1, second: 2 }), { seeds: 2, known });
  const after = (results) => exitOf(game(results), { ...later, baseline, known, shrinkTime: undefined });
  expect([await after({ second: 2 }), await after({})]).toEqual([1, 0]);
});

/** Each small seed has a related case for each of these operations. An input `[op, n]` differs if `isWrong` says so. */
const operations = (ops: string[], isWrong, members = {}) => ({
  generate: (seed) => ({ setup: ["own", seed % 1000] }),
  engines: { a: () => 0, b: ([op, n]) => Number(isWrong(op, n)) },
  relations: ops.map((op) => ({
    name: op,
    check: async ({ case: { setup } }, rerun) => void (setup[1] < 50 && (await rerun({ setup: [op, setup[1]] }))),
  })),
  ...members,
});
const exitAfter = async (before, after) => {
  const { out: baseline } = await runOf(before, { ...quick, seeds: 10, keepGoing: true });
  return exitOf(after, { ...later, baseline });
};

test.each([
  [9, 1],
  [-1, 0],
])("behind many known related cases, a bug at seed %i gives the exit code %i", async (at, exitCode) => {
  const known = [{ reason: "meant", when: ({ setup }) => setup[0] === "meant" }];
  const game = (isWrong) => operations(["common", "meant", "rare"], isWrong, { known });
  const before = game((op, n) => op === "common" || op === "meant" || (op === "rare" && n === 9));
  expect(
    await exitAfter(
      before,
      game((op, n) => op === "meant" || (op === "rare" && n === at)),
    ),
  ).toBe(exitCode);
});

test("a stored case whose own difference is fixed goes through the relations, which that difference had skipped", async () => {
  const isRare = (op, n) => op === "rare" && n === 9;
  const before = operations(["rare"], (op, n) => (op === "own" && n < 50) || isRare(op, n));
  expect(await exitAfter(before, operations(["rare"], isRare))).toBe(1);
});

test("an original case of the baseline that now fails in another way is a finding", async () => {
  const game = (b) => ({ generate: (seed) => seed, engines: { a: () => ({ x: 0, y: 0 }), b } });
  const [before, after] = [game(() => ({ x: 1, y: 0 })), game((n) => ({ x: 0, y: Number(n === 9) }))];
  expect(await exitAfter(before, after)).toBe(1);
});

test("a related case with the cause of an open bug is still tried when that is fixed two nights later", async () => {
  const night = { out: folder(), corpus: false, regressions: false, shrinkTime: 0 };
  const exitOn = async (day, seeds, isWrong) => {
    const game = operations(["first", "second"], isWrong);
    return (await runNight({ ...night, date: `2030-01-0${day}`, seeds, game })).result.exitCode;
  };
  const both = (op, n) => op !== "own" && n === 2;
  const exits = [await exitOn(1, 2, both), await exitOn(2, 1, both)];
  expect([...exits, await exitOn(3, 1, (op, n) => op === "second" && n === 2)]).toEqual([1, 1, 1]);
});

test("a stored related case is not put through the relations, which need not hold for it", async () => {
  const check = async ({ case: { setup } }, rerun) =>
    (await rerun({ setup: setup + 1000 }))[0] !== "result: true" && { index: 0, message: "out of range" };
  const game = (wrongAt) => ({
    generate: (seed) => seed,
    engines: { a: (n) => n < 2000, b: (n) => n < 2000 && n !== wrongAt },
    relations: [{ name: "shifted", check }],
  });
  expect([await exitAfter(game(1009), game(1009)), await exitAfter(game(1009), game(0))]).toEqual([1, 0]);
});

test("a bug on a related case is not fixed by copying it into the other engine", async () => {
  const check = async ({ case: { setup } }, rerun) =>
    (await rerun({ setup: -setup }))[0] !== "result: 0" && { index: 0, message: "not even" };
  const [right, wrong] = [() => 0, (n) => Number(n === -9)];
  const game = (a, b) => ({ generate: (seed) => seed, engines: { a, b }, relations: [{ name: "even", check }] });
  const before = game(right, wrong);
  expect([await exitAfter(before, game(wrong, wrong)), await exitAfter(before, game(right, right))]).toEqual([1, 0]);
});

describe("of a baseline's common bug", () => {
  const game = (step) => ({
    generate: (seed) => ({ setup: 0, script: [seed] }),
    engines: { a: { start: () => ({}), step: () => 0 }, b: { start: () => ({}), step: (_, n) => step(n) } },
  });
  const common = game((n) => Number(n < 1000));

  test.each([
    ["^[1-8]$", 1],
    ["^\\d+$", 0],
  ])("the cases that the pattern %s leaves open give the exit code %i", async (command, exitCode) => {
    const { out: baseline } = await runOf(common, { ...quick, seeds: 9, keepGoing: true, examineAll: true });
    expect(await exitOf(common, { seeds: [1000, 1001], baseline, known: knownFile({ command }) })).toBe(exitCode);
  });
});

test("a finding that the baseline did not examine is tried too", async () => {
  // A long script is dear to shrink, so most findings are left unexamined.
  const engine = (isWrong) => ({
    start: (seed) => ({ seed, sum: 0 }),
    step(state, n) {
      state.sum += n;
      return state.sum > 9000 && isWrong(state.seed);
    },
  });
  const game = (isWrong) => ({
    generate: (seed, { random }) => ({ setup: seed, script: random.several(30, 40, () => random.int(100, 999)) }),
    engines: { a: engine(() => false), b: engine(isWrong) },
  });
  const { out: baseline, findings } = await runOf(
    game(() => true),
    { seeds: 40, keepGoing: true },
  );
  const { seed } = findings.findLast((one) => !one.settled && one.seed);
  expect(
    await exitOf(
      game((n) => n === seed),
      { ...later, baseline },
    ),
  ).toBe(1);
});

test("a stored case of a witnessed bug is excused until its answers change", { tags: "slow" }, async () => {
  const files = (ninth: number) => ({
    "game.mjs": `export default { generate: (seed) => seed, engines: { a: () => 0, b: (n) => (n === 9 ? ${ninth} : Number(n < 50)) } };`,
  });
  const repo = new Repo(files(1));
  const [game, known] = [repo.at("game.mjs"), join(folder(), "known.json")];
  const { out: baseline } = await runOf(game, { seeds: 9, keepGoing: true, examineAll: true });
  await fileAsKnown(["1"], { from: baseline, known, reason: "filed" });
  const exitNow = async () => (await runOf(game, { ...later, baseline, known })).exitCode;
  expect(await exitNow()).toBe(0);
  repo.commit(files(2));
  expect(await exitNow()).toBe(1);
});

test("a stored case is held against a witness that was filed since, though its answers are unchanged", async () => {
  const repo = new Repo({
    "game.mjs": `const b = (n) => ({ n, text: n === 777 ? "data lost" : n < 50 ? "OK" : "ok" });
      export default { generate: (seed) => seed, engines: { a: (n) => ({ n, text: "ok" }), b } };`,
  });
  const [game, known] = [repo.at("game.mjs"), join(folder(), "known.json")];
  const { out: from } = await runOf(game, { seeds: 5, keepGoing: true });
  await fileAsKnown(["1"], { from, known, reason: "filed" });
  const { out: baseline } = await runOf(game, { seeds: [1, 2, 777], keepGoing: true });
  expect((await runOf(game, { ...later, baseline, known })).exitCode).toBe(1);
});

describe("a regression case that failed at the baseline", () => {
  const game = { generate: (seed) => seed, engines: { a: (n) => n, b: (n) => n } };
  const keeping = (result) => join(fileWith({ setup: 500, expect: { frames: [`result: ${result}`] } }), "..");

  test.each([
    ["still fails", () => keeping(7), 1],
    ["was kept again", () => keeping(500), 0],
    ["was deleted", folder, 0],
    ["is not read now", () => undefined, 1],
  ])("and %s gives the exit code that fits", async (_, regressions, expected) => {
    const { out: baseline } = await runOf(game, { ...quick, regressions: keeping(7) });
    const { exitCode, gone } = await runOf(game, { ...quick, regressions: regressions(), baseline });
    expect([exitCode, gone.map(({ unmended }) => unmended)]).toEqual([
      expected,
      expected ? [] : ["its regression case was changed or deleted"],
    ]);
  });
});

test("a night with --no-regressions stays red for a regression case that failed, until its folder is deleted", async () => {
  const repo = new Repo({
    "same.game.mjs": "export default { generate: (seed) => seed % 100, engines: { a: (n) => n, b: (n) => n } };",
    "tests/regressions/one.json": JSON.stringify({ setup: 500, expect: { frames: ["result: 7"] } }),
  });
  const command = [DIFFRIG, "nightly", "--date", "2030-01-01", "--seeds", "2", "--no-corpus", "--jobs", "1"];
  const night = async (...flags) =>
    (await execa("node", [...command, ...flags], { cwd: repo.dir, reject: false })).exitCode;
  expect([await night(), await night("--no-regressions")]).toEqual([1, 1]);
  rmSync(repo.at("tests"), { recursive: true });
  expect(await night()).toBe(0);
});

test("a known case that fails in another way is a finding, though the night between was red for another bug", async () => {
  const night = { out: folder(), corpus: false, regressions: false, shrinkTime: 0 };
  const known = [{ reason: "meant", when: ({ answers }) => answers[1].includes("meant") }];
  const exitOn = async (day, seeds, changed) => {
    const b = (n) => ({ x: changed[n] ?? 0, text: n in changed || n === 1 ? "" : "meant" });
    const game = { generate: (seed) => seed % 100, engines: { a: () => ({ x: 0, text: "" }), b }, known };
    return (await runNight({ ...night, date: `2030-01-0${day}`, seeds, game })).result.exitCode;
  };
  const exits = [await exitOn(1, 9, {}), await exitOn(2, 3, { 3: 1, 9: 1 }), await exitOn(3, 3, { 9: 1 })];
  expect([...exits, await exitOn(4, 3, {})]).toEqual([0, 1, 1, 0]);
});

test.each([
  ["refused", 0],
  ["broken", 2],
])("a fixed case with an error that is %s, and quotes a masked id, gives the exit code %i", async (now, exitCode) => {
  const engine = (error, result) => ({
    start: () => ({}),
    step(_, step) {
      if (step === "bad") throw new Error(`${error} request ${randomUUID()}`);
      return result;
    },
  });
  const game = (error, result) => ({
    generate: (seed) => ({ setup: seed, script: ["bad", "good"] }),
    engines: { a: engine(error, 0), b: engine(error, result) },
    normalize: (frame) => frame.replace(/request [\w-]+/, "request ID"),
  });
  expect(await exitAfter(game("refused", 1), game(now, 0))).toBe(exitCode);
});

test("a fixed case's error is not new because normalize has joined it to a state that has changed", async () => {
  const engine = (result, version) => ({
    start: () => ({ version }),
    step(_, step) {
      if (step === "bad") throw new RangeError("no room");
      return result;
    },
    show: (state) => state,
  });
  const game = (result, version) => ({
    generate: (seed) => ({ setup: seed, script: ["bad", "good"] }),
    engines: { a: engine(0, version), b: engine(result, version) },
    normalize: (frame) => frame.replace(/\s+/g, " "),
  });
  expect(await exitAfter(game(1, "old"), game(0, "new"))).toBe(0);
});

test("a regression case that was kept again is not held against its old output by later nights", async () => {
  const keeping = (result) => join(fileWith({ setup: 500, expect: { frames: [`result: ${result}`] } }), "..");
  const game = { generate: (seed) => seed % 100, engines: { a: (n) => n, b: (n) => n } };
  const night = { game, seeds: 2, out: folder(), corpus: false };
  const exitOn = async (day, regressions) =>
    (await runNight({ ...night, date: `2030-01-0${day}`, regressions })).result.exitCode;
  expect([await exitOn(1, keeping(7)), await exitOn(2, keeping(500)), await exitOn(3, false)]).toEqual([1, 0, 0]);
});

describe("a night with --no-regressions", () => {
  const repo = () =>
    new Repo({
      "g.game.mjs": `const f = (n) => (process.env.BROKEN.includes(n) ? 0 : n);
        export default { generate: (seed) => (seed % 100) + 100, engines: { a: (n) => f(n), b: (n) => f(n) } };`,
      "tests/regressions/one.json": JSON.stringify({ setup: 1, expect: { frames: ["result: 1"] } }),
      "tests/regressions/two.json": JSON.stringify({ setup: 2, expect: { frames: ["result: 2"] } }),
    });
  const diffrigIn =
    ({ dir }) =>
    (BROKEN, words) =>
      execa("node", [DIFFRIG, ...words.split(" ")], { cwd: dir, reject: false, env: { BROKEN } });
  const night = (day) => `nightly --date 2030-01-0${day} --seeds 4 --no-corpus --jobs 1`;

  test("stays red for the second regression case of a group, once the first is fixed", async () => {
    const diffrig = diffrigIn(repo());
    await diffrig("1 2", night(1));
    await diffrig("1 2", `${night(2)} --no-regressions`);
    expect((await diffrig("2", `${night(3)} --no-regressions`)).exitCode).toBe(1);
  });

  test("is red for an expired witness that still differs from its kept output", async () => {
    const own = repo();
    const entry = { reason: "filed", witness: "tests/regressions/two.json", until: "2029-01-01" };
    writeFileSync(own.at("known-divergences.json"), JSON.stringify([entry]));
    const exitIf = async (broken, day) => (await diffrigIn(own)(broken, `${night(day)} --no-regressions`)).exitCode;
    expect([await exitIf("none", 1), await exitIf("2", 2)]).toEqual([0, 1]);
  });

  test("is not merged as shard 1 with a shard that was given the cases", async () => {
    const diffrig = diffrigIn(repo());
    await diffrig("2", `${night(1)} --shard 1/2 --no-regressions`);
    await diffrig("2", `${night(1)} --shard 2/2`);
    expect(await diffrig("2", "nightly --date 2030-01-01 --merge")).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("only shard 1 runs the regression cases"),
    });
  });
});

test.each([
  { given: "fewer cases", first: ["1"], second: ["1", "2"], outcome: "only shard 1 runs the regression cases" },
  { given: "another case", first: ["1"], second: ["2"], outcome: "only shard 1 runs the regression cases" },
  { given: "the same cases", first: ["1", "2"], second: ["1", "2"], outcome: "exit 0" },
  { given: "the same cases in another order", first: ["2", "1"], second: ["1", "2"], outcome: "exit 0" },
  { given: "all the cases", first: ["1", "2"], second: [], outcome: "exit 0" },
])("a merge whose shard 1 was given $given: $outcome", async ({ first, second, outcome }) => {
  const game = { generate: (seed) => seed + 100, engines: { a: (n) => n, b: (n) => n } };
  const shards = [folder(), folder()];
  for (const [i, setups] of [first, second].entries()) {
    const regressions = folder();
    for (const [place, setup] of setups.entries())
      writeFileSync(join(regressions, `${place}.json`), `{ "setup": ${setup} }`);
    await run({ game, seeds: 10, shard: `${i + 1}/2`, regressions, out: shards[i] });
  }
  const ended = await merge({ game, shards, out: folder() }).then(
    ({ exitCode }) => `exit ${exitCode}`,
    ({ message }) => message,
  );
  expect(ended).toContain(outcome);
});
