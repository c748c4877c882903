import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { fileAsKnown, renewPins } from "../../../harness/run/pinning.js";
import { readScenarios } from "../../../spellgrid/conform/scenario.js";
import { caseFile, fileWith, folder, readJson } from "../../support/cli.js";
import { calculatorGame, pinned, runOf, sumsGame } from "../../support/games.js";

const known = (entry: object) => fileWith([{ reason: "thirteen is unlucky", ...entry }]);
const byWitness = (game, script = ["add 13"]) => pinned(known({ witness: caseFile(script) }), game);
const excused = ({ findings }) => findings.map(({ seed, known: reason }) => [seed, reason !== undefined]);
const ONLY_THE_FIRST = [
  [7, true],
  [9, false],
];

describe("a witness", () => {
  test("keeps the run green", async () => {
    const result = await runOf(sumsGame(["wrong-sum"]), { seeds: 20, known: await byWitness(sumsGame(["wrong-sum"])) });
    expect(result).toMatchObject({ exitCode: 0, compared: 20, groups: [{ known: "thirteen is unlucky", count: 2 }] });
  });

  test.each([
    ["divergence", ["wrong-sum", "wrong-last"]],
    ["crash", ["range-error", "type-error"]],
  ])("of one %s does not excuse another", async (_, faults) => {
    const file = await byWitness(sumsGame([faults[0]]));
    expect(excused(await runOf(sumsGame(faults), { seeds: 20, known: file }))).toEqual(ONLY_THE_FIRST);
  });

  test("is reported when it has gone", async () => {
    expect(
      (await runOf(sumsGame(), { seeds: 3, known: known({ witness: caseFile(["add 13"]) }) })).known,
    ).toMatchObject([{ gone: true }]);
  });

  test("has not gone if the game discards it", async () => {
    const game = sumsGame(["wrong-sum"], { discard: ({ script }) => script.includes("add 13") });
    const result = await runOf(game, { seeds: 3, known: known({ witness: caseFile(["add 13"]) }) });
    expect(result.known).toMatchObject([{ gone: false, lapsed: expect.stringContaining("discards") }]);
  });

  test("of a crash is still known by a symptom that holds the rig's own frames", async () => {
    const symptom = "engine-b threw outside a step: RangeError: no room for N in Object.show, replyOf";
    const witness = fileWith({ setup: { start: 0 }, script: ["add 13"], origin: { symptom } });
    const { known: statuses } = await runOf(sumsGame(["range-error"]), { seeds: 1, known: known({ witness }) });
    expect(statuses).toMatchObject([{ lapsed: expect.stringContaining("has no pin") }]);
  });

  test("excuses nothing until it has a pin", async () => {
    const options = { seeds: 8, known: known({ witness: caseFile(["add 13"]) }) };
    const { exitCode, known: statuses, out } = await runOf(sumsGame(["wrong-sum"]), options);
    expect([exitCode, statuses]).toMatchObject([1, [{ lapsed: expect.stringContaining("has no pin") }]]);
    await renewPins({ from: out, known: options.known });
    expect((await runOf(sumsGame(["wrong-sum"]), options)).exitCode).toBe(0);
  });

  test("excuses nothing once it shows another symptom than the one that was filed", async () => {
    const witness = fileWith({ format: 1, setup: { start: 0 }, script: ["add 13"], origin: { symptom: "state.last" } });
    const result = await runOf(sumsGame(["wrong-sum"]), { seeds: 8, known: known({ witness }) });
    expect(result).toMatchObject({
      exitCode: 1,
      known: [{ lapsed: expect.stringContaining('now shows "state.sum"') }],
    });
  });

  test("of a wrong mul does not excuse a wrong sub", async () => {
    const options = { seeds: 60, known: known({ witness: caseFile([["mul", 7]], { start: 1 }) }) };
    await pinned(options.known, calculatorGame(["wrong-mul"]));
    expect((await runOf(calculatorGame(["wrong-mul"]), options)).exitCode).toBe(0);
    const { exitCode, groups } = await runOf(calculatorGame(["wrong-mul", "wrong-sub"]), options);
    expect([exitCode, groups[0].exhibit.case.script]).toEqual([1, [["sub", 7]]]);
  });

  test("does not make a run green in which an engine never starts a case", async () => {
    const game = sumsGame(["never-shows"]);
    expect((await runOf(game, { seeds: 2, known: await byWitness(game) })).exitCode).toBe(2);
  });

  test("early in a case does not hide a new bug later in it", async () => {
    const generate = () => ({ setup: { start: 0 }, script: ["add 17", "add 1", "add 13"] });
    const game = sumsGame(["wrong-sum", "wrong-last"], { generate });
    const { exitCode, findings } = await runOf(game, { seeds: 1, known: await byWitness(game, ["add 17"]) });
    expect([exitCode, readJson(findings[0].case).script]).toEqual([1, ["add 13"]]);
  });

  test.each([
    ["deaths-one-at-a-time", "weak-before-sink"],
    ["hero1-before-hero0", "heal-logs-full-amount"],
  ])("of %s does not excuse %s", { tags: "slow" }, async (...plant) => {
    const [witness, other] = plant.map((name) => readScenarios().find(({ bug }) => bug === name));
    const regressions = folder();
    for (const [name, { setup, script }] of Object.entries({ witness, other }))
      fileWith({ format: 1, setup, script }, `${name}.json`, regressions);
    const options = { plant, regressions, seeds: 1, only: ["history"], keepGoing: true };
    const file = await pinned(known({ witness: join(regressions, "witness.json") }), undefined, {
      plant,
      only: ["history"],
    });
    const { findings } = await runOf(undefined, { ...options, known: file });
    expect(findings.map(({ name, known: reason }) => [name, reason !== undefined])).toEqual([
      ["regression-other", false],
      ["regression-witness", true],
    ]);
  });
});

/** Engine b is always wrong on "known", and on "once" only the first time. */
function onceWrong(script: string[]) {
  let left = 1;
  const step = (_, line) => (line === "known" ? { sum: 1 } : line === "once" && left-- > 0 ? { last: 1 } : {});
  const engine = { start() {}, show: () => "state" };
  return {
    generate: () => ({ setup: 0, script }),
    engines: { a: { ...engine, step: () => ({}) }, b: { ...engine, step } },
  };
}

test.each([[["known", "wait", "once"]], [["once", "wait", "known"]]])(
  "a flaky difference in %j is not excused with the steady one",
  async (script) => {
    for (const entry of [{ match: { command: "known" } }, { witness: caseFile(["known"], 0) }]) {
      const file = await pinned(known(entry), onceWrong(["known"]));
      const { exitCode, findings } = await runOf(onceWrong(script), { seeds: 1, known: file });
      expect([exitCode, findings[0].verdict]).toEqual([1, "flaky"]);
    }
  },
);

test("a seed that is run again after a kill keeps its finding, though it now shows only a known one", async () => {
  const game = onceWrong(["once", "wait", "known"]);
  const options = { seeds: 1, known: known({ match: { command: "known" } }), out: folder() };
  await runOf(game, options);
  fileWith({ ...readJson(options.out, "run.json"), compared: 0, stop: "running" }, "run.json", options.out);
  expect(await runOf(game, { ...options, resume: true })).toMatchObject({
    exitCode: 1,
    findings: [{ verdict: "flaky" }],
  });
});

test("a known divergence hides no invariant that breaks at an earlier step", async () => {
  const generate = () => ({ setup: { start: 0 }, script: ["add 5", "add 13"] });
  const check = ({ frames }) => (frames[1]?.includes("sum: 5") ? { index: 1, message: "it is five" } : undefined);
  const game = sumsGame(["wrong-sum"], { generate, invariants: [{ name: "never-five", check }] });
  const witness = fileWith({ format: 1, ...generate(), origin: { symptom: "state.sum" } });
  for (const file of [await pinned(known({ witness }), game), known({ match: { command: "13" } })])
    expect((await runOf(game, { seeds: 1, known: file })).findings).toMatchObject([{ verdict: "broken invariant" }]);
});

test("a known crash hides no regressed step before it", async () => {
  const [game, regressions] = [sumsGame(["range-error"]), folder()];
  const kept = { format: 1, setup: { start: 0 }, script: ["add 1", "add 13"], expect: { frames: ["x", "y", "z"] } };
  fileWith(kept, "kept.json", regressions);
  const { findings } = await runOf(game, { seeds: 1, regressions, known: known({ match: { crash: "RangeError" } }) });
  expect(findings).toMatchObject([{ verdict: "regressed" }]);
});

test("a resumed run drops the known divergences that have been taken out of the file", async () => {
  const options = { seeds: 8, known: await byWitness(sumsGame(["wrong-sum"])), out: folder() };
  expect((await runOf(sumsGame(["wrong-sum"]), options)).exitCode).toBe(0);
  writeFileSync(options.known, "[]");
  expect((await runOf(sumsGame(["wrong-sum"]), { ...options, resume: true })).exitCode).toBe(1);
});

test.each([
  [{ command: "^add 13$" }, ["wrong-sum", "wrong-last"]],
  [{ lines: "^state.sum" }, ["wrong-sum", "wrong-last"]],
  [{ crash: "RangeError" }, ["range-error", "type-error"]],
])("the pattern %j excuses only what it matches", async (match, faults) => {
  expect(excused(await runOf(sumsGame(faults), { seeds: [1, 7, 9], known: known({ match }) }))).toEqual(ONLY_THE_FIRST);
});

test("an entry excuses nothing after its last day", async () => {
  const result = await runOf(sumsGame(["wrong-sum"]), {
    seeds: 8,
    known: known({ match: { lines: "sum" }, until: "2020-01-01" }),
  });
  expect(result).toMatchObject({ exitCode: 1, known: [{ lapsed: "its last day was 2020-01-01" }] });
});

test("an entry keeps a mechanic out of most seeds, and the result says so", async () => {
  const game = sumsGame(["wrong-sum"], {
    mechanics: [{ name: "plain" }, { name: "thirteen" }],
    generate: (_, { mechanics }) => ({
      setup: { start: 0 },
      script: [mechanics.includes("thirteen") ? "add 13" : "add 1"],
    }),
  });
  const result = await runOf(game, { seeds: 22, known: known({ match: { lines: "sum" }, avoid: "thirteen" }) });
  expect(result).toMatchObject({ exitCode: 0, avoided: ["thirteen"], findings: [{ seed: 11 }, { seed: 22 }] });

  const module = fileWith(
    `export default { name: "sums", mechanics: ${JSON.stringify(game.mechanics)}, generate: () => 1, engines: { a: (n) => n, b: (n) => n } }`,
    "game.mjs",
  );
  const { out } = await runOf(module, { seeds: 10, known: known({ match: { lines: "sum" }, avoid: "thirteen" }) });
  expect(await runOf(module, { seeds: 10, out, resume: true })).toMatchObject({
    exitCode: 2,
    trouble: expect.stringContaining("the seeds so far avoided thirteen"),
  });
});

test("a group that is filed excuses its findings", async () => {
  const [game, file] = [sumsGame(["wrong-sum"]), join(folder(), "known.json")];
  const { out, groups } = await runOf(game, { seeds: 20, keepGoing: true });
  await fileAsKnown([groups[0].id], { from: out, known: file, reason: "ticket" });
  expect(await runOf(game, { seeds: 20, known: file })).toMatchObject({ exitCode: 0, groups: [{ known: "ticket" }] });
});

describe("a baseline", () => {
  const broken = {
    start() {},
    step(_, line) {
      if (line === "add 13") throw new ReferenceError("sum is not defined");
    },
  };

  test("marks each group new, old or fixed, and a group keeps its id", async () => {
    const night = (bugs: string[], baseline?: string) =>
      runOf(calculatorGame(bugs), { keepGoing: true, seeds: 40, baseline });
    const first = await night(["wrong-mul"]);
    const second = await night(["wrong-mul", "wrong-sub"], first.out);
    expect(second.groups.map(({ exhibit, baseline }) => [exhibit.case.script[0][0], baseline])).toEqual([
      ["sub", "new"],
      ["mul", "old"],
    ]);
    expect(second.groups[1].id).toBe(first.groups[0].id);
    const third = await night(["wrong-sub"], second.out);
    expect([third.gone.map(({ id }) => id), third.history.length]).toEqual([[first.groups[0].id], 2]);
  });

  test.each([
    ["is discarded", { discard: ({ script }) => script.includes("add 13") }, "discards"],
    ["makes both engines throw", { engines: { a: broken, b: broken } }, "threw: ReferenceError"],
  ])("does not call a bug fixed if its case now %s", async (_, members, why) => {
    const { out } = await runOf(sumsGame(["wrong-sum"]), { seeds: 8 });
    expect(await runOf(sumsGame([], members), { seeds: 3, baseline: out })).toMatchObject({
      exitCode: 2,
      gone: [],
      trouble: expect.stringContaining(why),
    });
  });

  test("does not call a bug fixed if both engines now throw another error of its class", async () => {
    const game = (a, b) => ({ generate: (seed) => seed, engines: { a, b } });
    const { out } = await runOf(
      game(
        (n) => n,
        (n) => (n === 1 ? null.x : n),
      ),
      { seeds: 1 },
    );
    const worse = (n) => (n === 1 ? n.nope() : n);
    expect(await runOf(game(worse, worse), { seeds: [2], baseline: out })).toMatchObject({ exitCode: 2, gone: [] });
  });

  test.each([["1..3"], ["11..20"]])(
    "does not call a bug fixed that is mended for its shrunk case alone, on seeds %s",
    async (seeds) => {
      const game = (spared: number) => ({
        generate: (seed) => (seed > 3 ? 100 + seed : 0),
        engines: { a: (n) => n, b: (n) => n + Number(n >= 50 && n !== spared) },
      });
      const { out, groups } = await runOf(game(0), { seeds: 4 });
      expect(await runOf(game(groups[0].exhibit.case.setup), { seeds, baseline: out })).toMatchObject({
        exitCode: 1,
        gone: [],
        groups: [{ id: groups[0].id, baseline: "old" }],
      });
    },
  );

  test("that cannot be replayed leaves no run green, if it has a group", async () => {
    const other = await runOf(sumsGame(["wrong-sum"], { name: "other" }), { seeds: 8 });
    expect(await runOf(sumsGame(), { seeds: 3, baseline: other.out })).toMatchObject({
      exitCode: 2,
      baselineTrouble: "it is a run of other, not of sums",
    });
  });

  test("keeps a case that still fails, though a known finding has its cause", async () => {
    const step = (_, [, n]) => n + Number(n > 6);
    const engines = { a: { start() {}, step: (_, [, n]) => n }, b: { start() {}, step } };
    const game = { generate: () => ({ setup: 0, script: [["add", 9]] }), engines };
    const first = await runOf({ ...game, generate: () => ({ setup: 0, script: [["add", 7]] }) }, { seeds: 1 });
    const { out } = await runOf(game, { seeds: 1, known: known({ match: { command: "9" } }) });
    const again = { seeds: 1, known: known({ match: { command: "9]" } }), out, resume: true, baseline: first.out };
    expect((await runOf(game, again)).exitCode).toBe(1);
  });

  test("keeps a run red whose seeds miss a bug that is still there", async () => {
    const first = await runOf(sumsGame(["wrong-sum"]), { seeds: 8 });
    const second = await runOf(sumsGame(["wrong-sum"]), { seeds: 3, baseline: first.out });
    expect(second).toMatchObject({ exitCode: 1, gone: [], groups: [{ baseline: "old" }] });
  });
});

test("a crash that no pattern matches does not shrink into one that is known", async () => {
  const game = fileWith(
    `const die = (place) => { console.error("in " + place + "\\nfatal: assertion failed"); process.exit(1); };
     export default { generate: (seed) => seed, engines: { a: () => 0, b: (n) => (n === 9 ? die("body") : n < 9 ? die("header") : 0) } };`,
    "game.mjs",
  );
  const result = await runOf(game, { seeds: [7, 9, 10], known: known({ match: { crash: "in header" } }) });
  expect(excused(result)).toEqual(ONLY_THE_FIRST);
});

describe("a loop that takes memory, which looks like a hang while it is shrunk", () => {
  const LOOPS =
    "const grow = () => { for (const kept = []; ; ) kept.push([kept.length]); }, spin = () => { for (;;); };";
  const outOfMemory = { reason: "grows", match: { crash: "out of memory" } };

  test("does not excuse a hang that shrinks into it", { tags: "slow", timeout: 120_000 }, async () => {
    const b = "(n) => (n === 0 ? grow() : n === 7 ? spin() : 0)";
    const game = fileWith(`${LOOPS} export default { generate: (n) => n, engines: { a: () => 0, b: ${b} } };`, "g.mjs");
    const { exitCode, groups } = await runOf(game, {
      timeout: "3s",
      maxMemory: 32,
      seeds: [7],
      known: fileWith([outOfMemory]),
    });
    expect([exitCode, groups[0].cause.verdict]).toEqual([1, "hang"]);
  });

  test("is excused beside a known hang", { timeout: 60_000 }, async () => {
    const game = fileWith(
      `${LOOPS} const engine = (step) => ({ start: () => 0, step });
       export default {
         generate: () => ({ setup: 0, script: ["rest", "grow", "rest"] }),
         engines: { a: engine(() => 0), b: engine((_, step) => (step === "grow" ? grow() : 0)) },
       };`,
      "g.mjs",
    );
    const entries = [
      { ...outOfMemory, match: { ...outOfMemory.match, command: "grow" } },
      { reason: "spins", match: { command: "spin", crash: "no answer in time" } },
    ];
    const { findings } = await runOf(game, { timeout: "2m", maxMemory: 32, seeds: 1, known: fileWith(entries) });
    expect(findings).toMatchObject([{ known: "grows" }]);
  });
});

describe("a fault at one command that shrinks into a fault at another", () => {
  const game = (atPop, atSum) =>
    fileWith(
      `const grow = () => { for (const kept = []; ; ) kept.push(Array(1e5).fill(1)); }, spin = () => { for (;;); };
       const step = (seen, command) => {
         if (command === "pop" && !seen.includes("push")) ${atPop};
         if (command === "sum" && seen.includes("pop")) ${atSum};
         return void seen.push(command);
       };
       export default {
         generate: (seed) => ({ setup: 0, script: seed === 2 ? ["pop"] : ["push", "pop", "sum"] }),
         engines: { a: { start: () => 0, step() {} }, b: { start: () => [], step } },
       };`,
      "g.mjs",
    );

  test.each([
    ["pop", 1],
    ["pop|sum", 0],
  ])("leaves, with a crash entry for %s, %i open findings", async (command, open) => {
    const entry = known({ match: { command, crash: "exit" } });
    const { findings } = await runOf(game("process.exit(3)", "process.exit(3)"), { seeds: 1, known: entry });
    expect(findings.filter(({ known }) => known === undefined)).toHaveLength(open);
  });

  test("is not excused as a hang by a witness that runs out of memory", { tags: "slow" }, async () => {
    const [both, file] = [game("grow()", "spin()"), join(folder(), "known.json")];
    const options = { timeout: "3s", maxMemory: 32, seeds: [2] };
    await fileAsKnown(["1"], { from: (await runOf(both, options)).out, known: file, reason: "grows" });
    const result = await runOf(both, { ...options, seeds: [1, 2], keepGoing: true, known: file });
    expect(excused(result)).toEqual([
      [1, false],
      [2, true],
    ]);
  });
});

test.each([
  ["a later step is wrong", [5, 1, 2], "result: 7", 1],
  ["all else is right", [5, 1, 2], "result: 2", 0],
  ["it is the first step", [1, 2], "result: 2", 0],
])("a regression case with a known crash gives the exit code that fits if %s", async (_, script, last, exitCode) => {
  const game = fileWith(
    `export default { generate: (seed) => seed + 100, engines: { a: (n) => n, b: (n) => (n === 1 ? process.exit(3) : n) } };`,
    "g.mjs",
  );
  const frames = ["", ...script.slice(0, -1).map((n) => `result: ${n}`), last];
  const regressions = join(fileWith({ setup: null, script, expect: { frames } }), "..");
  const result = await runOf(game, { seeds: 3, regressions, known: known({ match: { crash: "exit" } }) });
  expect(result.exitCode).toBe(exitCode);
});

describe("a regression case that was kept from an engine with a known crash", () => {
  const crash = { reason: "dies", match: { crash: "exit" } };
  const exitOf = async (engines, kept, entries) => {
    const game = fileWith(
      `export default { generate: (seed) => ({ setup: 1, script: [seed] }), engines: ${engines} };`,
      "g.mjs",
    );
    return (await runOf(game, { seeds: 3, regressions: join(fileWith(kept), ".."), known: fileWith(entries) }))
      .exitCode;
  };

  test.each([
    ["x", 0],
    ["y", 1],
  ])("and a known difference at %s gives the exit code %i", async (command, exitCode) => {
    const engines = '{ a: (step) => (step === "c" ? process.exit(3) : step), b: (step) => (step === "x" ? 0 : step) }';
    const kept = { setup: 1, script: ["x", "c"], expect: { frames: ["", 'result: "x"', 'result: "c"'] } };
    expect(await exitOf(engines, kept, [crash, { reason: "meant", match: { command } }])).toBe(exitCode);
  });

  test.each([
    ["refuses", "n.no.field", 0],
    ["accepts", "0", 1],
  ])("gives the exit code that fits if the other %s a setup that must be refused", async (_, start, exitCode) => {
    const engine = (bad) => `{ start: (n) => (n < 0 ? ${bad} : 0), step: (_, step) => step }`;
    const kept = { setup: -1, script: [1], expect: { error: "start threw" } };
    expect(await exitOf(`{ a: ${engine("process.exit(3)")}, b: ${engine(start)} }`, kept, [crash])).toBe(exitCode);
  });
});

describe("a regression case that passes through a known difference", () => {
  const engine = (slip, atName) => ({
    start: () => ({ sum: 0 }),
    step(state, step) {
      if (step === "name") return atName(state);
      state.sum += step === "mul" ? 3 + slip : 1;
      return state.sum;
    },
    show: ({ sum }) => sum,
  });
  const frames = ["state: 0", "result: 3\nstate: 3", 'result: "ok"\nstate: 3'];
  const right = () => "ok";
  const resets = (state) => Object.assign(state, { sum: state.sum - 3 }) && "ok";

  test.each([
    ["is green while one engine is right", right, 0],
    ["is red if both give another result later", () => "no", 1],
    ["is red if both go wrong in the line that differs", resets, 1],
  ])("%s", async (_, atName, exitCode) => {
    const regressions = join(fileWith({ setup: 0, script: ["mul", "name"], expect: { frames } }), "..");
    const options = { seeds: 3, regressions, known: known({ match: { command: "mul" } }) };
    const generate = (seed) => ({ setup: seed, script: Array(seed).fill("add") });
    for (const slip of [0, 1]) {
      const engines = { a: engine(slip, atName), b: engine(1 - slip, atName) };
      const result = await runOf({ generate, engines }, options);
      expect(result.exitCode).toBe(exitCode);
      expect(readFileSync(join(result.out, "summary.md"), "utf8")).not.toContain("+++ both engines");
    }
  });
});

test("a crash entry with a command needs no shrinking", async () => {
  const entry = known({ match: { command: "add 13", crash: "RangeError" } });
  const result = await runOf(sumsGame(["range-error"]), { seeds: 20, shrinkTime: 0, known: entry });
  expect(result).toMatchObject({ exitCode: 0, groups: [{ known: "thirteen is unlucky" }] });
});

test.each([
  [4, 0],
  [-999, 1],
])("a rule for one engine's refusal leaves the other's answer %i the exit code %i", async (answer, exitCode) => {
  const refusing = { start: (size) => size || size.no.field, step: (size) => size };
  const playing = { start: (size) => size, step: (size) => size || answer };
  const regressions = join(fileWith({ setup: 0, script: [1], expect: { frames: ["", "result: 4"] } }), "..");
  const members = {
    generate: (seed) => ({ setup: seed, script: [1] }),
    known: [{ reason: "size 0 is new", when: ({ setup }) => setup === 0 }],
  };
  for (const engines of [
    { a: refusing, b: playing },
    { a: playing, b: refusing },
  ])
    expect((await runOf({ ...members, engines }, { seeds: 3, regressions })).exitCode).toBe(exitCode);
});
