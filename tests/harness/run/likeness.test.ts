// A second bug comes while no file changes, so every finding is old, and only likeness can tell the two apart.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { fileAsKnown } from "../../../harness/run/pinning.js";
import { fileWith, folder } from "../../support/cli.js";
import { runOf } from "../../support/games.js";
import { generate, stackWith } from "../fixtures/stack.js";

const stack = (bugs: string[]) => ({ generate, engines: { a: stackWith([]), b: stackWith(bugs) } });

const maximum = (bugs: string[]) => ({
  generate: (_, { random }) => random.several(0, 3, () => random.int(-9, 9)),
  engines: {
    a: (list) => (list.length > 0 ? Math.max(...list) : 0),
    b(list) {
      if (list.length === 0) return bugs.includes("empty") ? -1 : 0;
      if (bugs.includes("zero") && list.includes(0)) return 100;
      return Math.max(...list, bugs.includes("negative") ? 0 : -99);
    },
  },
});

const files = (bugs: string[]) => {
  const engine = (own: string[]) => ({
    start: () => ({}),
    step(file, verb) {
      if (verb === "open" && own.includes("open")) throw new Error("no such file");
      if (verb === "open" || (verb === "write" && file.text === "")) file.text = verb === "open" ? "" : "x";
      return verb === "read" ? file.text + (file.text && own.includes("read") ? "!" : "") : undefined;
    },
  });
  return {
    generate: (_, { random }) => ({
      setup: 0,
      script: random.several(3, 9, () => random.pick(["open", "write", "read"])),
    }),
    engines: { a: engine([]), b: engine(bugs) },
  };
};

const lengths = (bugs: string[]) => ({
  generate: (_, { random }) => random.int(0, 40),
  engines: {
    a: (n) => n,
    b(n) {
      if (n < 8 && bugs.includes("small")) return [][0].length;
      if (n > 20 && bugs.includes("large")) return [][0].length;
      if (n > 20 && bugs.includes("call")) return n.size();
      return n;
    },
  },
});

const statistics = (bugs: string[]) => ({
  generate: (_, { random }) => random.int(0, 40),
  engines: {
    a: (n) => ({ mean: n, sum: n }),
    b: (n) => ({ mean: n + Number(bugs.includes("mean")), sum: n + Number(bugs.includes("sum") && n > 20) }),
  },
});

const rates = (bugs: string[]) => ({
  generate: (_, { random }) => ({ setup: { land: random.pick(["de", "fr", "it"]), net: random.int(1, 9) } }),
  engines: { a: ({ net }) => net, b: ({ land, net }) => net + Number(bugs.includes(land)) },
});

const open = ({ groups }) => groups.filter(({ known, baseline }) => known === undefined && baseline !== "old");
const smallest = (groups) => groups.map(({ exhibit: { case: shrunk } }) => shrunk.setup || shrunk.script);

describe.each([
  ["the maximum of no number, and of negative ones", maximum, "empty", "negative", [-1]],
  ["the maximum with a zero, and of negative numbers", maximum, "zero", "negative", [-1]],
  ["pop on an empty stack, and a wrong push", stack, "pop-empty", "push-large", [["push", 10], ["pop"]]],
  ["a wrong read, and an open that throws", files, "read", "open", ["open"]],
  ["two TypeErrors with other messages", lengths, "small", "call", 21],
  ["two TypeErrors with one message, in other places", lengths, "small", "large", 21],
  ["a wrong rate for one word, and for another", rates, "de", "fr", { land: "fr", net: 1 }],
  ["a wrong field, and another in the same result", statistics, "mean", "sum", 21],
])("%s", (_, gameWith, filed, second, shrunk) => {
  const options = { seeds: 40, keepGoing: true };

  test("the first is excused, and the second is not, nor old, and keeps its own case", { tags: "slow" }, async () => {
    const known = join(folder(), "known.json");
    // One finding is the least that a user can file.
    await fileAsKnown(["1"], { from: (await runOf(gameWith([filed]))).out, known, reason: filed });
    const alone = await runOf(gameWith([filed]), { ...options, known });
    expect(open(alone)).toEqual([]);

    const both = await runOf(gameWith([filed, second]), { ...options, known });
    expect([both.exitCode, smallest(open(both))]).toEqual([1, expect.arrayContaining([shrunk])]);
    const next = await runOf(gameWith([filed, second]), { ...options, seeds: "61..120", baseline: alone.out });
    expect(smallest(open(next))).toContainEqual(shrunk);
  });
});

describe("a pattern for one step excuses no other step", () => {
  const known = (match) => fileWith([{ reason: "as it should be", match }]);
  const calculate = (wrong: string[]) => (step) => step.n + Number(wrong.includes(step.op));
  const gameWith = (ops: string[], ...wrong: string[][]) => ({
    generate: () => ({ setup: 0, script: ops.map((op) => ({ op, n: 1 })) }),
    engines: Object.fromEntries([[], ...wrong].map((own, i) => ["abc"[i], calculate(own)])),
  });

  test.each([
    ["of a pure function", ["round", "add"], [["round"]], [["round", "add"]]],
    ["in a third engine", ["mean", "sum"], [["mean"], []], [["mean"], ["sum"]]],
  ])("%s", async (_, ops, filed, more) => {
    const options = { seeds: 1, known: known({ command: ops[0] }) };
    expect((await runOf(gameWith(ops, ...filed), options)).exitCode).toBe(0);
    const { exitCode, groups } = await runOf(gameWith(ops, ...more), options);
    expect([exitCode, groups[0].exhibit.case.script]).toMatchObject([1, [{ op: ops[1] }]]);
  });

  test("nor, with a crash, a difference of the two other engines", async () => {
    const engine = (show) => ({
      start: () => ({}),
      step: (state) => void Object.assign(state, { stepped: true }),
      show,
    });
    const crashing = engine(({ stepped = false }) => stepped && null.boom);
    const game = (wrong: boolean) => ({
      generate: () => ({ setup: 0, script: ["go"] }),
      engines: { a: engine(() => false), b: crashing, c: engine(({ stepped = false }) => wrong && stepped) },
    });
    const options = { seeds: 1, known: known({ crash: "boom" }) };
    expect((await runOf(game(false), options)).findings).toMatchObject([{ known: "as it should be" }]);
    expect((await runOf(game(true), options)).exitCode).toBe(1);
  });

  test("nor a third engine's other line at the same step", async () => {
    const { a, b } = statistics(["mean"]).engines;
    const game = (c) => ({ generate: () => ({ setup: 0, script: [30] }), engines: { a, b, c } });
    const options = { seeds: 1, known: known({ command: "30", lines: "mean" }) };
    expect((await runOf(game(a), options)).exitCode).toBe(0);
    expect((await runOf(game(statistics(["sum"]).engines.b), options)).exitCode).toBe(1);
  });
});
