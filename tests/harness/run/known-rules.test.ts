import { describe, expect, test } from "vitest";
import { compare } from "../../../harness/findings/compare.js";
import { underPatterns } from "../../../harness/findings/patterns.js";
import { notices } from "../../../harness/reports/summary.js";
import { fileWith } from "../../support/cli.js";
import { runOf } from "../../support/games.js";

/** The new version adds weeks. With the bug, it gets hours above 50 wrong, and shows that as it shows a week. */
const units = (hasBug: boolean, known) => ({
  generate: (_, { random }) => ({ setup: `${random.int(0, 99)}${random.pick(["w", "s", "h"])}` }),
  engines: {
    old: () => 0,
    new: (text) => Number(text.endsWith("w") || (hasBug && Number.parseInt(text, 10) > 50 && text.endsWith("h"))),
  },
  known,
});
const weeks = { reason: "weeks are new", when: ({ setup }) => setup.endsWith("w") };
const options = { seeds: 40, keepGoing: true };

test("a rule excuses what it covers, and one that matched nothing is reported", { tags: "slow" }, async () => {
  const also = { reason: "also weeks", when: ({ answers }) => answers[1] === "result: 1" };
  const result = await runOf(units(false, [weeks, also, { reason: "years", when: () => false }]), options);
  expect(result).toMatchObject({ exitCode: 0, groups: [{ known: "weeks are new" }] });
  expect(notices(result).filter((line) => line.includes("matched nothing"))).toEqual([
    expect.stringContaining("years"),
  ]);
});

test("a finding that no rule covers does not shrink into one that a rule covers", async () => {
  const { exitCode, groups } = await runOf(units(true, [weeks]), options);
  expect([exitCode, ...groups.flatMap(({ known, exhibit }) => (known ? [] : [exhibit.case.setup]))]).toEqual([
    1,
    "51h",
  ]);
});

const steps = (wrong: string[], when) => ({
  generate: () => ({ setup: 0, script: ["round", "add", "round"] }),
  engines: { a: (step) => step, b: (step) => (wrong.includes(step) ? "other" : step) },
  known: [{ reason: "meant", when }],
});

test.each([
  ["is judged on the original case", ["round", "add"], ({ script }) => script.length === 3, 0],
  ["for one step excuses that step", ["round"], ({ step }) => step === "round", 0],
  ["for one step excuses no other", ["round", "add"], ({ step }) => step === "round", 1],
  ["cannot change the case", ["round", "add"], ({ script, step }) => script.splice(0) && step === "round", 1],
  ["that returns a list ends the run", ["round"], () => [], 2],
  ["that is async ends the run", ["round"], async () => false, 2],
])("a rule %s", async (_, wrong, when, exitCode) => {
  expect((await runOf(steps(wrong, when), { seeds: 1 })).exitCode).toBe(exitCode);
});

test("a rule for one result does not hide a later one that needs its step", async () => {
  const stack = (isNew: boolean) => ({
    start: () => [],
    step: (items, [verb, n]) => (verb === "push" ? items.push(n) + Number(isNew) : isNew ? items.shift() : items.pop()),
  });
  const game = (when) => ({
    generate: () => ({ script: [["push", 1], ["push", 2], ["pop"]] }),
    engines: { a: stack(false), b: stack(true) },
    known: [{ reason: "push counts otherwise", when }],
  });
  const { groups } = await runOf(
    game(({ step }) => step[0] === "push"),
    { seeds: 1 },
  );
  expect([groups[0].known, groups[0].exhibit.index]).toEqual([undefined, 3]);
  expect(
    (
      await runOf(
        game(({ step, earlier }) => step[0] === "push" || earlier.length === 2),
        { seeds: 1 },
      )
    ).exitCode,
  ).toBe(0);
});

test("a rule for a line of the state does not hide a later result", async () => {
  const engine = (name: string, result: number) => ({ start: () => 0, step: () => result, show: () => ({ name }) });
  const game = (result: number) => ({
    generate: () => ({ script: ["go"] }),
    engines: { a: engine("a ", 1), b: engine("a", result) },
    known: [{ reason: "trims", when: ({ answers: [a, b] }) => a.replace("a ", "a") === b }],
  });
  expect([(await runOf(game(1), { seeds: 1 })).groups[0].known, (await runOf(game(2), { seeds: 1 })).exitCode]).toEqual(
    ["trims", 1],
  );
});

test("a rule that covers only the baseline's shrunk case does not excuse its originals", async () => {
  const game = (known) => ({ generate: (seed) => seed, engines: { a: (n) => n, b: (n) => Math.min(n, 50) }, known });
  const { out } = await runOf(game([]), { seeds: "91..91" });
  const known = [{ reason: "just 51", when: ({ setup }) => setup === 51 }];
  expect((await runOf(game(known), { seeds: 5, baseline: out })).exitCode).toBe(1);
});

test("a rule excuses no invariant that both functions break", async () => {
  const invariants = [
    { name: "plus", check: ({ frames }) => (frames[0].includes("-") ? { index: 0, message: "" } : undefined) },
  ];
  const game = {
    generate: (seed) => seed,
    engines: { a: () => -1, b: () => -2 },
    invariants,
    known: [{ reason: "r", when: () => true }],
  };
  expect((await runOf(game, { seeds: 1 })).findings).toMatchObject([{ verdict: "broken invariant" }]);
});

test("a rule excuses no crash", async () => {
  const engine = (show) => ({ start: () => 0, step: () => 0, show });
  const game = { ...steps([], () => true), engines: { a: engine(() => 1), b: engine(() => null.boom) } };
  expect((await runOf(game, { seeds: 1 })).exitCode).toBe(1);
});

test.each([
  ["another line", (mark) => ({ mark: 0, late: mark })],
  ["the same line", (mark) => ({ mark: 2 * mark, late: 0 })],
])("a difference that one engine carries on does not hide a third engine's, in %s", async (_, wrong) => {
  const engine = (show) => ({ start: () => [], step: (seen, step) => seen.push(step), show });
  const isAfterMark = (seen) => Number(seen.join() === "mark,get");
  const engines = (third) => ({
    plain: engine(() => ({ mark: 0, late: 0 })),
    marking: engine((seen) => ({ mark: Number(seen.includes("mark")), late: 0 })),
    third: engine((seen) => third(isAfterMark(seen))),
  });
  const exitWith = async (third) => {
    const known = [{ reason: "it marks", when: ({ step }) => step === "mark" }];
    const game = { generate: () => ({ script: ["mark", "get"] }), engines: engines(third), known };
    return (await runOf(game, { seeds: 1 })).exitCode;
  };
  expect([await exitWith(() => wrong(0)), await exitWith(wrong)]).toEqual([0, 1]);
});

test.each([0, 1])("a rule for frame %d excuses no invariant that both engines break later", async (from) => {
  const engine = (tag) => ({
    start: () => [],
    step: (seen, step) => seen.push(step),
    show: ({ length }) => ({ tag: length >= from ? tag : 0 }),
  });
  const check = ({ frames }) => (frames.length > 3 ? { index: 3, message: "too long" } : undefined);
  const game = {
    generate: () => ({ script: ["a", "b", "c"] }),
    engines: { a: engine(1), b: engine(2) },
    invariants: [
      { name: "fussy", check: ({ frames }) => void JSON.parse(frames.join().includes("tag: 2") ? "" : "0") },
      { name: "short", check },
    ],
    known: [{ reason: "tags", when: () => true }],
  };
  expect((await runOf(game, { seeds: 1 })).findings).toMatchObject([{ verdict: "broken invariant" }]);
});

test("a rule for one new move does not hide another that comes later", async () => {
  const engine = (more) => ({
    start: () => [],
    step: (seen) => seen.push(0),
    moves: ({ length }) => ["go", ...(length > 0 ? more(length) : [])],
  });
  const exitWith = async (more) => {
    const known = [{ reason: "passing is new", when: ({ answers: [a, b] }) => `${a}\nmove: "pass"` === b }];
    const game = {
      generate: () => ({ script: ["go", "go"] }),
      engines: { a: engine(() => []), b: engine(more) },
      known,
    };
    return (await runOf(game, { seeds: 1 })).exitCode;
  };
  const later = [[], ["quit"], ["pass"]].map((more) => exitWith((n) => (n < 2 ? ["pass"] : ["pass", ...more])));
  expect(await Promise.all(later)).toEqual([0, 1, 1]);
});

test("a run is not green if an invariant can read no engine's frames after a known difference", async () => {
  const engine = (tag) => ({
    start: () => [],
    step: (seen, step) => (seen.push(step) > 1 ? seen.join() : step === "open" && tag),
  });
  const check = ({ frames }) => void JSON.parse(frames.join().includes("open,peek") ? "" : "0");
  const game = {
    generate: () => ({ script: ["open", "peek"] }),
    engines: { a: engine(1), b: engine(2) },
    invariants: [{ name: "fussy", check }],
    known: [{ reason: "tags", when: ({ step }) => step === "open" }],
  };
  expect(await runOf(game, { seeds: 1 })).toMatchObject({ exitCode: 2, trouble: expect.stringContaining('"fussy"') });
});

test("a move that differs again after it was back in step is put to the rule again", async () => {
  const engine = (version: number, passesAt: number[]) => ({
    start: () => ({ turn: 0 }),
    step: (state) => void state.turn++,
    show: ({ turn }) => ({ turn, version: turn > 0 ? version : 0 }),
    moves: ({ turn }) => ["go", ...(passesAt.includes(turn) ? ["pass"] : [])],
  });
  const exitOf = async (passesAt: number[]) => {
    const engines = { a: engine(1, []), b: engine(2, passesAt) };
    const known = [{ reason: "the first step", when: ({ earlier }) => earlier.length === 0 }];
    return (await runOf({ generate: () => ({ script: ["go", "go", "go"] }), engines, known }, { seeds: 1 })).exitCode;
  };
  expect([await exitOf([1]), await exitOf([1, 3])]).toEqual([0, 1]);
});

test.each([
  ["nothing", 0],
  ["move", 1],
  ["result", 1],
  ["result in both steps", 1],
])("behind a move that a known file matches, a wrong %s gives exit code %d", async (bug, exitCode) => {
  const engine = (isNew: boolean) => ({
    start: () => [],
    step: (taken, move) =>
      isNew && bug.startsWith("result") && (move === "take" || bug.endsWith("steps")) ? -1 : taken.push(move),
    moves: ({ length }) =>
      length === 0
        ? ["open"]
        : ["take", ...(isNew ? ["peek"] : []), ...(isNew && bug === "move" && length > 1 ? ["go"] : [])],
  });
  const game = { generate: () => ({ script: ["open", "take"] }), engines: { a: engine(false), b: engine(true) } };
  const known = fileWith([{ reason: "peek", match: { command: "open" } }]);
  expect((await runOf(game, { seeds: 1, known })).exitCode).toBe(exitCode);
});

const notNegative = {
  name: "not negative",
  check: ({ frames }) => (JSON.parse(frames[0].slice(8)) < 0 ? { index: 0, message: "negative" } : undefined),
};
const answering = (a: number, b: number) => ({
  generate: (seed) => seed,
  engines: { a: (seed) => (seed === 1 ? a : 7), b: (seed) => (seed === 1 ? b : 7) },
  invariants: [notNegative],
});

test.each([
  [-1, 1, 0],
  [1, -1, 0],
  [-1, -2, 1],
  [Number.NaN, 1, 0],
  [Number.NaN, -1, 1],
])("the known answers %d and %d break an invariant only if no engine keeps it", async (a, b, exitCode) => {
  const known = [{ reason: "meant", when: ({ setup }) => setup === 1 }];
  expect((await runOf({ ...answering(a, b), known }, { seeds: 2 })).exitCode).toBe(exitCode);
});

test("a difference is shrunk and diagnosed though an invariant cannot read the wrong answer", async () => {
  const { exitCode, trouble, groups } = await runOf(answering(1, Number.NaN), { seeds: 1 });
  expect([exitCode, trouble, groups.length]).toEqual([1, undefined, 1]);
});

test("two entries that each leave out a line of one frame still excuse it in the baseline", async () => {
  const engine = (k: number) => (n) => ({ n, x: k, y: k });
  const game = { generate: (seed) => seed, engines: { a: engine(0), b: engine(1) } };
  const known = fileWith(["x: ", "y: "].map((lines) => ({ reason: lines, match: { lines } })));
  const { out: baseline } = await runOf(game, { seeds: 1, known });
  expect((await runOf(game, { seeds: 1, known, baseline })).exitCode).toBe(0);
});

describe("in a game with moves, after a step that differs", () => {
  const stepsOf = (command: string, frames: string[]) => {
    const game = underPatterns({ name: "g", version: 1, generate: () => 0 }, [{ reason: "r", match: { command } }]);
    const rig = { game, engines: [{ listsMoves: true }, { listsMoves: true }] };
    const answers = [{ frames: ["", ...frames.map(() => "same")] }, { frames: ["", ...frames] }];
    return compare(rig, { setup: 0, script: ["open", "walk", "take"] }, answers).map(({ index }) => index);
  };

  test.each([
    ["a later result is its own difference", "open", ["result: 1", "result: 1", ""], [1, 2]],
    ["unless no command matches that step", "resign", ["result: 1", "result: 1", ""], [1]],
    ["or a line of the state stays different", "open", ["state: 1", "state: 1\nresult: 1", ""], [1]],
    ["a line that was back in step excuses nothing", "open", ["state: 1\nmove: x", "move: x", "state: 1"], [1, 3]],
  ])("%s", (_, command, frames, indexes) => {
    expect(
      stepsOf(
        command,
        frames.map((frame) => `same\n${frame}`.trim()),
      ),
    ).toEqual(indexes);
  });
});
