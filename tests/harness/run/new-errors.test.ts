// A stored case is not fixed if every engine now answers it with an error that none gave before.

import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runNight } from "../../../harness/nightly/night.js";
import { keepCase } from "../../../harness/run/filing.js";
import { fileWith, folder } from "../../support/cli.js";
import { runOf } from "../../support/games.js";

const exitAfter = async (before, after, options = {}) => {
  const { out: baseline, exitCode } = await runOf(before, { seeds: 8, shrinkTime: 0, keepGoing: true, ...options });
  expect(exitCode).toBe(1);
  return (await runOf(after, { seeds: [100, 101], shrinkTime: 0, baseline, ...options })).exitCode;
};
const broken = () => {
  throw new TypeError("helper is not a function");
};
const gameOf = (a, b = a, members = {}) => ({ generate: (seed) => seed, engines: { a, b }, ...members });

test.each([
  ["throws", broken, 2],
  ["is right", () => 7, 0],
])("beside a known line, a step that %s in both engines gives the exit code that fits", async (_, step, exitCode) => {
  const engine = (version, seventh) => ({
    start: () => 0,
    step: (_, n) => (n === 7 ? seventh() : n),
    show: () => ({ version }),
  });
  const game = (a, b) => gameOf(engine(1, a), engine(2, b), { generate: (seed) => ({ setup: 0, script: [seed] }) });
  const before = game(
    () => 7,
    () => -1,
  );
  const known = fileWith([{ reason: "filed", match: { lines: "version" } }]);
  expect(await exitAfter(before, game(step, step), { known })).toBe(exitCode);
});

test("a rule that covers one case of a group does not excuse a new error in another", async () => {
  const engine = (first, second) => (n) => (n === 1 ? first : n === 2 ? second() : n);
  const known = [{ reason: "meant", when: ({ setup }) => setup === 1 }];
  const before = gameOf(
    engine(1, () => 2),
    engine(-1, () => -1),
  );
  expect(await exitAfter(before, gameOf(engine(1, broken), engine(-1, broken), { known }))).toBe(2);
});

test("an error counts on any line of a result", async () => {
  const engine = (why) => (n) => ({ ok: false, why: n === 7 ? why : n, zeros: Array(40).fill(0) });
  expect(await exitAfter(gameOf(engine(7), engine(-1)), gameOf(engine("TypeError: no helper")))).toBe(2);
});

test.each([
  ["exit 1", 2],
  ["echo bad input; exit 1", 0],
])("programs that now both do '%s' give the exit code %i", async (now, exitCode) => {
  const program = (seventh) => ({
    program: `sh ${fileWith(`if [ "$1" = 7 ]; then ${seventh}; fi; echo "$1"`, "engine.sh")}`,
  });
  const game = (a, b) => gameOf(program(a), program(b), { generate: (seed) => ({ args: [`${seed}`] }) });
  expect(await exitAfter(game("echo bad input; exit 1", "true"), game(now, now))).toBe(exitCode);
});

test("a new message of start is an error, until a regression case expects it", async () => {
  const engine = (message) => ({
    start(n) {
      if (n === 7 && message) throw new Error(message);
      return n;
    },
    step: (n) => n,
  });
  const game = (a, b) =>
    gameOf(engine(a), engine(b), { generate: (seed) => ({ setup: seed, script: [1], invalid: seed === 7 }) });
  const [before, after, regressions] = [game("no size"), game("too odd", "too odd"), join(folder(), "kept")];
  expect([await exitAfter(before, game("no size", "no size")), await exitAfter(before, after)]).toEqual([0, 2]);
  await keepCase(fileWith({ setup: 7, script: [1] }), { game: after, right: "a", name: "odd", regressions });
  expect(await exitAfter(before, after, { regressions })).toBe(0);
});

test.each([
  ["a plain Error", 1, new Error("no config"), 2],
  ["an Error under any key", 1, { "the cause": new Error("no config") }, 2],
  ["an Exception's name", 1, "java.lang.NullPointerException", 2],
  ["a text that starts as an error", 1, "error: no config", 2],
  ["an error field", 1, { error: "no config" }, 2],
  ["another result beside an empty error field", 1, { error: null, lastError: null }, 0],
  [
    "an old name with a new message",
    { message: "negative", name: "TypeError" },
    { message: "no helper", name: "TypeError" },
    2,
  ],
  [
    "the error of the right engine",
    { message: "negative", name: "TypeError" },
    { message: "negative", name: "TypeError" },
    0,
  ],
])("engines that now both return %s give the exit code that fits", async (_, right, now, exitCode) => {
  const engine = (seventh) => (n) => (n === 7 ? seventh : n);
  expect(await exitAfter(gameOf(engine(right), engine(-1)), gameOf(engine(now)))).toBe(exitCode);
});

describe("a program that fails as it did before gives no new error", () => {
  const engine = (first, count) => (n) => ({ exitCode: 1, stdout: [first, `count ${n === 7 ? count : n}\n`] });

  test("for a known line that has changed", async () => {
    const known = fileWith([{ reason: "filed", match: { lines: "banner" } }]);
    const before = gameOf(engine("banner a", 7), engine("banner b", 0));
    expect(await exitAfter(before, gameOf(engine("banner c", 7), engine("banner d", 7)), { known })).toBe(0);
  });

  test("for a number within the tolerance", async () => {
    const members = { tolerance: { absolute: 0.01 } };
    const right = engine("mean 1.5", 7);
    expect(await exitAfter(gameOf(engine("mean 1.501", 0), right, members), gameOf(right, right, members))).toBe(0);
  });
});

test("a known crash at a later step does not hide a new error, in that night or the next", async () => {
  const game = (a, b, atLast) =>
    fileWith(
      `const engine = (first, last) => (step) => (step === "first" ? first() : step === "last" ? last() : step);
       export default {
         name: "steps",
         generate: (seed) => ({ script: seed === 203001010000001 ? ["first", "last"] : [seed] }),
         engines: { a: engine(() => ${a}, () => ${atLast}), b: engine(() => ${b}, () => 0) },
       };`,
      "g.mjs",
    );
  const known = fileWith([{ reason: "filed", match: { crash: "exit" } }]);
  const night = { out: folder(), seeds: 3, corpus: false, regressions: false, known };
  const exitOn = async (day, ...parts) =>
    (await runNight({ ...night, date: `2030-01-0${day}`, game: game(...parts) })).result.exitCode;
  const [wrong, right] = ["helper()", 1].map((now) => [now, now, "process.exit(3)"]);
  const exits = [await exitOn(1, 1, 2, 0), await exitOn(2, ...wrong), await exitOn(3, ...wrong)];
  expect([...exits, await exitOn(4, ...right)]).toEqual([1, 2, 2, 0]);
});

describe("a bug that only the first night's seeds meet", () => {
  const FIRST = 203001010000000;
  const game = (step, start = (n) => n) => ({
    name: "rare",
    generate: (seed, { random }) => ({ setup: seed < FIRST + 100 ? random.int(500, 999) : seed % 100, script: [0] }),
    engines: { a: { start, step: (n) => n }, b: { start, step } },
  });
  const wrong = game((n) => (n < 500 ? n : -1));
  const nights = async (...games) => {
    const night = { out: folder(), seeds: 8, corpus: false, regressions: false };
    const results = [];
    for (const [i, game] of games.entries())
      results.push((await runNight({ ...night, date: `2030-01-0${i + 1}`, game })).result);
    return results;
  };
  const failsAbove600 = (n) => (n > 600 ? broken() : n);

  test("is not fixed if every engine now refuses its generated cases", async () => {
    const [, second] = await nights(
      wrong,
      game((n) => n, failsAbove600),
    );
    expect(second).toMatchObject({ exitCode: 2, gone: [] });
  });

  test("is fixed once a regression case expects the refusal of its shrunk case", async () => {
    const refusing = game(
      (n) => n,
      (n) => (n >= 500 ? broken() : n),
    );
    const { out: baseline } = await runOf(wrong, { seeds: [1] });
    const [options, regressions] = [{ seeds: [FIRST + 100, FIRST + 101], baseline }, join(folder(), "kept")];
    expect((await runOf(refusing, options)).exitCode).toBe(2);
    await keepCase(fileWith({ setup: 777, script: [0] }), { game: refusing, right: "a", name: "big", regressions });
    expect((await runOf(refusing, { ...options, regressions })).exitCode).toBe(0);
  });

  test("is held against its first answers after a second red night", async () => {
    const both = { start: (n) => n, step: failsAbove600 };
    const results = await nights(
      wrong,
      wrong,
      { ...wrong, engines: { a: both, b: both } },
      game((n) => n),
    );
    expect(results.map(({ exitCode }) => exitCode)).toEqual([1, 1, 2, 0]);
  });
});

test("an invalid case is fixed by mending the generator, although the seed's new case has a step that throws", async () => {
  const engine = { start: (size) => (size > 0 ? size : broken()), step: (_, step) => (step === "pop" ? broken() : 1) };
  const game = (least) =>
    gameOf(engine, engine, { generate: (seed) => ({ setup: least + seed - 1, script: ["push", "pop", "push"] }) });
  expect(await exitAfter(game(0), game(1))).toBe(0);
});

test("a long case with a new error is kept from a file that the run names", async () => {
  const game = (a, b) => gameOf(a, b, { generate: (seed) => "x".repeat(seed === 1 ? 700 : seed) });
  const engine = (long) => (text) => (text.length === 700 ? long() : text.length);
  const [before, after] = [game(engine(Number), engine(String)), game(engine(broken), engine(broken))];
  const { out: baseline } = await runOf(before, { seeds: 1, shrinkTime: 0 });
  const [options, regressions] = [{ seeds: [2, 3], baseline }, join(folder(), "kept")];
  const [file] = /\S+unproved-\w+\.json/.exec((await runOf(after, options)).trouble);
  await keepCase(file, { game: after, right: "a", name: "long", regressions });
  expect((await runOf(after, { ...options, regressions })).exitCode).toBe(0);
});

test("a valid case is not fixed when the other engine comes to refuse it too", async () => {
  const engine = (refuses) => ({ start: (n) => (refuses && n === 7 ? broken() : n), step: (n) => n });
  const game = (a) => gameOf(engine(a), engine(true), { generate: (seed) => ({ setup: seed, script: [1] }) });
  expect(await exitAfter(game(false), game(true))).toBe(2);
});

test("the command that accepts a new error names an engine that answers", async () => {
  const game = (a, b) =>
    fileWith(
      `export default { generate: (seed) => seed, engines: { a: (n) => (n === 1 ? ${a} : n), b: (n) => (n === 1 ? ${b} : n) } };`,
      "g.mjs",
    );
  const { out: baseline } = await runOf(game(1, 2), { seeds: 1, shrinkTime: 0 });
  const known = fileWith([{ reason: "filed", match: { crash: "exit" } }]);
  const { trouble } = await runOf(game("process.exit(3)", "helper()"), { seeds: [2, 3], baseline, known });
  expect(trouble).toMatch(/give runs --regressions tests\/regressions: .* --right b/);
});

test("a known refusal of either engine does not hide the other's new error", async () => {
  const engine = (start, step) => ({ start: (n) => (n === 7 ? start() : n), step: (n) => (n === 7 ? step() : n) });
  const [members, seven] = [{ generate: (seed) => ({ setup: seed, script: [1] }) }, () => 7];
  const before = gameOf(engine(seven, seven), engine(seven, String), members);
  const [refusing, throwing] = [engine(broken, seven), engine(seven, broken)];
  const meant = { ...members, known: [{ reason: "seven", when: ({ setup }) => setup === 7 }] };
  expect(await exitAfter(before, gameOf(refusing, throwing, meant))).toBe(2);
  expect(await exitAfter(before, gameOf(throwing, refusing, meant))).toBe(2);
});

test.each([
  ["at once", [[true, true]], [1]],
  [
    "after one's known refusal",
    [
      [true, false],
      [true, true],
    ],
    [0, 1],
  ],
])(
  "a regression case that the engines came to refuse %s has gone once its file is deleted",
  async (_, nights, before) => {
    const engine = (refuses) => ({ start: (n) => (refuses && n < 0 ? broken() : n), step: (n) => n });
    const members = {
      generate: (seed) => ({ setup: seed % 100, script: [1] }),
      known: [{ reason: "meant", when: ({ setup }) => setup < 0 }],
    };
    const stale = join(fileWith({ setup: -1, script: [1], expect: { frames: ["", "result: -1"] } }), "..");
    const [out, exits] = [folder(), []];
    for (const [i, [a, b]] of [...nights, [true, true], [true, true]].entries()) {
      const night = { out, seeds: 3, corpus: false, date: `2030-01-0${i + 1}` };
      const [game, regressions] = [gameOf(engine(a), engine(b), members), i < nights.length ? stale : folder()];
      exits.push((await runNight({ ...night, game, regressions })).result.exitCode);
    }
    expect(exits).toEqual([...before, 0, 0]);
  },
);
