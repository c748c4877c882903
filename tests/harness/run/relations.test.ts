// A relation runs cases of its own. What is excused in one of them must hide nothing in another.

import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { fileAsKnown } from "../../../harness/run/pinning.js";
import { shrink } from "../../../spellgrid/index.js";
import { fileWith, folder } from "../../support/cli.js";
import { runOf } from "../../support/games.js";
import { gameWith, rerunning, table } from "../../support/relations.js";
import { Repo } from "../../support/repo.js";

const quick = { seeds: 2, shrinkTime: 0 };
const exitOf = async (game, options = {}) => (await runOf(game, { ...quick, ...options })).exitCode;
const knownFile = (match) => fileWith([{ reason: "filed", match }]);

describe.each([
  ["one relation", (setups) => [rerunning(...setups)]],
  ["a relation each", (setups) => setups.map((setup) => rerunning(setup))],
])("with %s", (_, relationsOf) => {
  test.each([
    [["meant", "sound"], []],
    [["meant", "bug"], ["diverge"]],
    [["bug", "meant"], ["diverge"]],
    [["meant", "shared"], ["broken relation"]],
    [["bug", "shared"], ["diverge"]],
  ])("the related cases %j leave open: %j", async (setups, verdicts) => {
    const { exitCode, groups } = await runOf(gameWith(relationsOf(setups)), quick);
    const open = groups.flatMap(({ known, cause }) => (known ? [] : cause.verdict));
    expect([exitCode, open]).toEqual([verdicts.length, verdicts]);
  });
});

test("a witness or an old difference on one related case hides no later commit's bug in another", async () => {
  const files = (wrong: string[]) => ({
    "game.mjs": `export default {
      generate: (seed) => seed,
      engines: { a: () => 0, b: (input) => Number(${JSON.stringify(wrong)}.includes(input)) },
      relations: ["old", "new"].map((setup) => ({ name: setup, check: async (_, rerun) => void (await rerun({ setup })) })),
    };`,
  });
  const repo = new Repo(files(["old"]));
  const [game, known] = [repo.at("game.mjs"), join(folder(), "known.json")];
  await fileAsKnown(["1"], { from: (await runOf(game, { seeds: 1 })).out, known, reason: "filed" });
  expect((await runOf(game, { seeds: 1, known })).exitCode).toBe(0);
  repo.commit(files(["old", "new"]));
  for (const options of [{ known }, { since: "HEAD~1" }]) {
    const { exitCode, groups } = await runOf(game, { seeds: 1, ...options });
    const open = groups.flatMap(({ known, exhibit }) => (known ? [] : exhibit.case.setup));
    expect([exitCode, open]).toEqual([1, ["new"]]);
  }
});

test("each related case is run again without its known step", async () => {
  const engine = (isNew: boolean) => ({
    start: () => ({ tag: 0 }),
    step: (state, step) => {
      if (step === "tag") state.tag = Number(isNew);
      return Number(isNew && step === "bug");
    },
    show: (state) => state,
  });
  const after = (last: string) => ({
    name: last,
    check: async (_, rerun) => void (await rerun({ setup: 0, script: ["tag", last] })),
  });
  const game = (...steps: string[]) => ({
    generate: () => ({ script: ["sound"] }),
    engines: { a: engine(false), b: engine(true) },
    relations: steps.map(after),
  });
  const known = knownFile({ command: "tag" });
  expect([await exitOf(game("sound"), { known }), await exitOf(game("sound", "bug"), { known })]).toEqual([0, 1]);
});

test.each([
  ["a", { meant: -1 }, {}, 0],
  ["b", {}, { meant: -1 }, 0],
])("a relation that only %s breaks, by a known difference, is no finding", async (_, a, b, exitCode) => {
  expect(await exitOf(gameWith([rerunning("meant")], a, b))).toBe(exitCode);
});

test.each(["a", "b"])("a relation that %s breaks in text that is not compared names that engine", async (side) => {
  const engines = { a: table({}), b: table({}), [side]: table({ hidden: -1 }) };
  const game = { generate: (seed) => seed, engines, normalize: () => "result", relations: [rerunning("hidden")] };
  expect((await runOf(game, { seeds: 1 })).groups).toMatchObject([
    { cause: { verdict: "broken relation" }, blame: { engine: `engine-${side}` } },
  ]);
});

test.each([
  ["keeps it", 1, 0],
  ["breaks it", -1, 1],
  ["cannot be read either", Number.POSITIVE_INFINITY, 2],
])("where a relation cannot read one engine's known answer, and the other %s", async (_, meant, exitCode) => {
  const check = async (_, rerun) =>
    JSON.parse((await rerun({ setup: "meant" }))[0].slice(8)) < 0 ? { index: 0, message: "negative" } : undefined;
  expect(await exitOf(gameWith([{ name: "parses", check }], { meant: Number.NaN }, { meant }))).toBe(exitCode);
});

test("a related case does not inherit a regression's kept output", async () => {
  const regression = fileWith({ setup: 1, expect: { frames: ["result: 1"] } });
  const check = async (trace, rerun) => void (await rerun({ ...trace.case, setup: 2 }));
  const game = {
    generate: (seed) => seed,
    engines: { a: (n) => n, b: (n) => n },
    relations: [{ name: "next", check }],
  };
  expect(await exitOf(game, { regressions: join(regression, "..") })).toBe(0);
});

test.each([
  [[2, 1], "no case"],
  [{ x: 1 }, "no case"],
  [{ setup: 1, x: 1 }, 'the field "x"'],
  [{ script: "x" }, "no list"],
  [{ setup: 1, moves: 5 }, 'a number of "moves"'],
])("rerun refuses %j", async (made, cause) => {
  const { exitCode, trouble } = await runOf(gameWith([{ name: "odd", check: (_, rerun) => rerun(made) }]), quick);
  expect([exitCode, trouble]).toEqual([2, expect.stringContaining(cause)]);
});

test("a related case that the system cannot give to a program breaks no relation", async () => {
  const engines = { a: { program: "echo" }, b: { program: "echo" } };
  const game = { generate: (seed) => ({ args: [`${seed}`] }), engines, relations: [rerunning({ args: ["\0"] })] };
  expect(await exitOf(game)).toBe(0);
});

test("rerun needs a script where the engines have steps", async () => {
  const engine = { start: () => ({}), step: () => 0 };
  const relations = [{ name: "odd", check: (_, rerun) => rerun({ setup: 1 }) }];
  const { trouble } = await runOf({ generate: () => ({ script: [1] }), engines: { a: engine, b: engine }, relations });
  expect(trouble).toContain('no list as its "script"');
});

test("an engine with a known crash on the related case does not keep the relation for the others", async () => {
  const engine = (crashes: boolean) => ({
    start: (setup) => setup,
    step: () => 0,
    show: (setup) => (crashes && setup === "related" ? setup.no.field : 0),
  });
  const check = async (_, rerun) => (await rerun({ setup: "related", script: [] })) && { index: 0, message: "broken" };
  const game = { generate: () => ({ script: [1] }), engines: { a: engine(true), b: engine(false) } };
  const { groups } = await runOf(
    { ...game, relations: [{ name: "r", check }] },
    { seeds: 1, known: knownFile({ crash: "field" }) },
  );
  expect(groups.flatMap(({ known, cause }) => (known ? [] : cause.verdict))).toEqual(["broken relation"]);
});

test("a broken relation, and not a known related case before it, is what shrink takes", async () => {
  const { failure } = await shrink({ game: gameWith([rerunning("meant", "shared")]), case: 1, out: false });
  expect(failure.verdict).toBe("broken relation");
});

test("known lines that differ only on a related case are recorded", async () => {
  const game = { ...gameWith([rerunning("bug")]), known: [] };
  const { findings } = await runOf(game, { seeds: 1, known: knownFile({ lines: "^result: [01]$" }) });
  expect(findings).toMatchObject([{ known: "filed" }]);
});

describe.each(["invariants", "relations"])("where one of the %s reads text that is not compared", (sort) => {
  const files = (a: number, b: number) => ({
    "game.mjs": `export default {
      generate: (seed) => seed,
      engines: { a: (n) => ({ n, id: ${a} }), b: (n) => ({ n, id: ${b} }) },
      normalize: (frame) => frame.replace(/id: .*/, ""),
      ${sort}: [{ name: "id", check: ({ frames }) => (frames[0].includes("-") ? { index: 0, message: "negative" } : undefined) }],
    };`,
  });
  test("an old breach is old, and a second engine's new one is not", { tags: "slow" }, async () => {
    const repo = new Repo(files(-1, 1));
    const { trouble, exitCode: before } = await runOf(repo.at("game.mjs"), { ...quick, since: "HEAD" });
    expect([trouble, before]).toEqual([undefined, 0]);
    repo.commit(files(-1, -1));
    const { exitCode, findings } = await runOf(repo.at("game.mjs"), { seeds: 1, since: "HEAD~1" });
    expect([exitCode, findings[0].moved]).toEqual([1, ["engine-b"]]);
  });
});

test("shrink takes the related case that no rule covers", async () => {
  const { failure } = await shrink({ game: gameWith([rerunning("meant", "bug")]), case: 1, out: false, shrinkTime: 0 });
  expect(failure.case.setup).toBe("bug");
});

test("an old breach does not hide another invariant's new one, in text that is not compared", {
  tags: "slow",
}, async () => {
  const files = (id: number) => ({
    "game.mjs": `export default {
      generate: (seed) => seed,
      engines: { a: (n) => ({ n, id: 1 }), b: (n) => ({ n, id: ${id} }) },
      normalize: (frame) => frame.replace(/id: .*/, ""),
      invariants: ["n", "-"].map((name) => ({ name, check: ({ frames }) => frames[0].includes(name) && { index: 0, message: name } })),
    };`,
  });
  const repo = new Repo(files(1));
  repo.commit(files(-1));
  expect(await Promise.all(["HEAD", "HEAD~1"].map((since) => exitOf(repo.at("game.mjs"), { since })))).toEqual([0, 1]);
});
