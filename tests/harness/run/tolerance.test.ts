import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tolerated } from "../../../harness/core/tolerance.js";
import { merge } from "../../../spellgrid/index.js";
import { fileWith, folder } from "../../support/cli.js";
import { runOf } from "../../support/games.js";

const agree = (texts: string[], engines = {}) =>
  new Set(tolerated({ tolerance: { relative: 1e-9, absolute: 1.5 }, engines }, texts).texts).size === 1;

test.each([
  [true, "result.a[0].b: 1e+21", "result.a[0].b: 1.0000000001e+21"],
  [true, "result: -0", "result: 1e-300"],
  [true, "result has: .x: 1, .y: 2", "result has: .x: 2, .y: 1"],
  [true, "mean 1.0 (n=3)", "mean 1 (n=3)"],
  [true, "a|0.3|b is 0.3.", "a|0.4|b is 0.4."],
  [false, "zip 00501", "zip 501"],
  [false, "1,000,000", "2,000,000"],
  [false, "version 1.2.3", "version 1.3.3"],
  [false, "result: 1", "result: 3"],
  [false, 'result: "v 1 x"', 'result: "v 2 x"'],
  [false, "result: 1n", "result: 2n"],
  [false, "result: NaN", "result: 0"],
  [false, "result: Infinity", "result: 1e+308"],
  [false, "result[0]: 1", "result[1]: 1"],
  [false, "result.x1: 1", "result.x2: 1"],
  [false, "threw.code: 1", "threw.code: 2"],
  [false, "result: the date 2020-01-01T00:00:00.000Z", "result: the date 2021-01-01T00:00:00.000Z"],
  [false, "result: 0", "result: 1.4", "result: -1.4"],
])("it is %s that %j and %j agree", (agrees, ...texts) => {
  expect(agree(texts)).toBe(agrees);
});

test("it holds in a program's output, and not for its exit code", () => {
  const engines = { a: { program: "a" } };
  expect(agree(['result.stdout[0]: "1.5\\t2\\n"', 'result.stdout[0]: "1.6\\t3\\n"'], engines)).toBe(true);
  expect(agree(["result.exitCode: 0", "result.exitCode: 1"], engines)).toBe(false);
});

const means = (slip: number, tolerance = { relative: 1e-9 }) => ({
  generate: (_, { random }) => ({ setup: random.several(1, 20, () => random.float(1, 1000)) }),
  tolerance,
  engines: {
    sum: (list) => ({ mean: list.reduce((x, y) => x + y) / list.length, top: Math.max(...list) }),
    running: (list) => ({
      mean: list.reduce((mean, x, i) => mean + (x - mean) / (i + 1)),
      top: Math.max(...list) * slip,
    }),
  },
});

test("two ways to take a mean agree, and a slip is found in its own field", { tags: "slow" }, async () => {
  expect((await runOf(means(1), { seeds: 200 })).exitCode).toBe(0);
  const { groups } = await runOf(means(1 + 1e-4), { seeds: 20, keepGoing: true });
  expect(groups.map(({ cause }) => cause.symptom)).toEqual(["result.top"]);
});

test("each engine is held against a kept output", async () => {
  const regressions = folder();
  fileWith({ setup: 0, expect: { frames: ["result: 0"] } }, "kept.json", regressions);
  const game = { generate: (seed) => seed, tolerance: { absolute: 1 }, engines: { a: () => 1, b: () => 2 } };
  expect((await runOf(game, { seeds: 1, regressions })).findings).toMatchObject([{ verdict: "regressed" }]);
});

test("the reports of a merge state the tolerance and the largest gap", async () => {
  const game = { generate: (seed) => seed, tolerance: { absolute: 1 }, engines: { a: () => 8, b: (n) => 8 - n / 4 } };
  const shards = await Promise.all(["1/2", "2/2"].map(async (shard) => (await runOf(game, { seeds: 2, shard })).out));
  const out = folder();
  expect((await merge({ game, shards, out })).largestGap).toEqual({ absolute: 0.5, relative: 0.0625 });
  for (const file of ["summary.md", "report.html", "junit.xml"])
    expect(readFileSync(join(out, file), "utf8")).toContain(
      "The tolerance for numbers is 1 absolute. The largest gap that it passed was 0.0625 relative and 0.5 absolute.",
    );
  const stricter = { ...game, tolerance: { absolute: 0.1 } };
  await expect(runOf(stricter, { seeds: 2, shard: "1/2", out: shards[0], resume: true })).rejects.toThrow(
    "of another run",
  );
});
