import { describe, expect, test } from "vitest";
import { merge, Random, replay } from "../../../spellgrid/index.js";
import { diffrig, moduleWith } from "../../support/cli.js";
import { runOf } from "../../support/games.js";

const [LEAST, MOST] = [-(2 ** 31), 2 ** 31 - 1];
const gameOf = (make, isBug) => ({
  generate: (_, { random }) => ({ setup: make(random) }),
  engines: { a: () => false, b: isBug },
});
const pair = (random) => [random.int(LEAST, MOST), random.int(LEAST, MOST)];
const floats = (random) => [random.float(-1e6, 1e6), random.float(-1e6, 1e6)];

test.each([
  ["zero", pair, ([x]) => x === 0, [0, 0]],
  ["the least number", pair, ([, y]) => y === LEAST, [0, LEAST]],
  ["one below the greatest", pair, ([x]) => x === MOST - 1, [MOST - 1, 0]],
  ["both bounds at once", pair, ([x, y]) => x === MOST && y === LEAST, [MOST, LEAST]],
  ["two equal numbers", pair, ([x, y]) => x === y && x > 1000, [1001, 1001]],
  ["two neighbours", pair, ([x, y]) => x + 1 === y && x > 1000, [1001, 1002]],
  ["two equal floats", floats, ([x, y]) => x === y && x > 0.5, [1, 1]],
  [
    "a float that equals a whole number",
    (random) => [random.float(0, 1e4), random.int(1, 1e4)],
    ([x, n]) => x === n && n > 99 && n < 9e3,
    [100, 100],
  ],
  ["zero in a range with a fraction as its end", (random) => random.int(0, 1e9 / 3), (n) => n === 0, 0],
  ["zero in a late draw", (random) => Array.from({ length: 1000 }, () => random.int(0, 1e9)).at(-1), (n) => n === 0, 0],
  ["-0", floats, ([x]) => Object.is(x, -0), [-0, 0]],
  ["a big integer's bound", (random) => random.bigInt(0n, 2n ** 64n), (n) => n === 2n ** 64n - 1n, 2n ** 64n - 1n],
  ["a list of the greatest length", (random) => random.several(0, 500, () => 0).length, (n) => n === 500, 500],
  [
    "two equal strings",
    (random) => [random.string(5, 9, "abcdefgh"), random.string(5, 9, "abcdefgh")],
    ([x, y]) => x === y,
    ["aaaaa", "aaaaa"],
  ],
])("2,000 seeds find a bug at %s", async (_, make, isBug, least) => {
  expect((await runOf(gameOf(make, isBug), { seeds: 2000 })).groups[0].exhibit.case.setup).toEqual(least);
});

describe("edge cases", () => {
  const game = gameOf(pair, ([x]) => x === 0);
  const namesIn = ({ findings }) => findings.map(({ name }) => name);

  test("are counted beside the seeds, and leave a seed's case as it is", async () => {
    expect(
      await runOf(
        gameOf(pair, () => false),
        { seeds: 150 },
      ),
    ).toMatchObject({ compared: 150, edges: 150, cases: 300 });
    expect((await replay({ game, case: 7 })).case.setup).toEqual(pair(new Random(7)));
  });

  test("are none in a game that does not draw on random", async () => {
    const plain = { ...game, generate: (seed, { random: _ }) => ({ setup: [seed] }) };
    expect(await runOf(plain, { seeds: 5 })).toMatchObject({ compared: 5, cases: 5 });
  });

  test("are there if only the later seeds draw, and early if the time is limited", async () => {
    const late = { ...game, generate: (seed, { random }) => ({ setup: seed > 100 ? pair(random) : [seed] }) };
    expect((await runOf(late, { seeds: 101, keepGoing: true })).edges).toBe(101);
    const stopping = {
      ...game,
      engines: { a: () => 0, b: () => 0 },
      generate: (seed, { random }) => ({ setup: seed === 20 ? null.boom : pair(random) }),
    };
    expect((await runOf(stopping, { time: "1h" })).edges).toBe(15);
  });

  test("are the same in shards, and after a stop among them", async () => {
    const options = { seeds: 130, keepGoing: true };
    const whole = await runOf(game, options);
    const shards = [await runOf(game, { ...options, shard: "1/2" }), await runOf(game, { ...options, shard: "2/2" })];
    const merged = await merge({ game, shards: shards.map(({ out }) => out), out: `${shards[0].out}-all` });
    const { out, stop } = await runOf(game, { seeds: 130 });
    const resumed = await runOf(game, { ...options, out, resume: true });
    expect([stop, whole.findings.length > 1]).toEqual(["finding", true]);
    for (const other of [merged, resumed]) expect([namesIn(other), other.cases]).toEqual([namesIn(whole), 260]);
  });

  test("have names that gen and replay take", async () => {
    const module = moduleWith(
      `export default { generate: (_, { random }) => random.int(-1e9, 1e9), engines: { a: () => 1, b: (n) => n && 1 } };`,
    );
    const [{ name, seed, edge }] = (await runOf(module, { seeds: 100 })).findings;
    expect([name, seed]).toEqual([`edge-${edge}`, null]);
    expect(JSON.parse((await diffrig("gen", name, "--game", module)).stdout).setup).toBe(0);
    expect((await diffrig("replay", name, "--game", module)).exitCode).toBe(1);
  });

  test("are named when the generator throws on one", async () => {
    const throwing = gameOf(
      (random) => String(10n ** 20n / BigInt(random.int(0, 1e9))),
      () => false,
    );
    expect((await runOf(throwing, { seeds: 200 })).trouble).toMatch(/generate threw: Division by zero \(edge-\d+\)/);
  });

  test("do not make a recursive generator endless", async () => {
    const tree = (random) => (random.int(0, 99) === 0 ? Array.from({ length: 50 }, () => tree(random)).length : 1);
    expect(
      (
        await runOf(
          gameOf(tree, () => false),
          { seeds: 200 },
        )
      ).exitCode,
    ).toBe(0);
  });
});
