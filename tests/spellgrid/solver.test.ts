import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { diffrig, ENGINE_NAMES, engine, engineCommand, fileWith, folder, ROOT, readJson } from "../support/cli.js";

async function solve(level, ...flags: string[]) {
  const { stdout, exitCode } = await diffrig(
    "solve",
    typeof level === "string" ? level : fileWith(level),
    "--json",
    "--out",
    folder(),
    "--timeout",
    "2m",
    ...flags,
  );
  return { ...JSON.parse(stdout), exitCode };
}

const LEGEND = ["wall wall wall", "BABA IS YOU", "FLAG IS WIN", "WALL IS STOP"];
const CORNER = { grid: ["baba . wall", ". flag wall", ...LEGEND] };
const WALLED = { grid: ["baba wall flag", ...LEGEND] };

test("lists every shortest solution", async () => {
  const { solutions, exitCode } = await solve(CORNER, "--all");
  expect([exitCode, solutions.sort()]).toEqual([
    0,
    [
      ["down", "right"],
      ["right", "down"],
    ],
  ]);
});

test("tries targets, slots, hero powers and choices", async () => {
  const slots = { minions: [{ card: "Wisp" }, { card: "Wisp" }], players: [{ hand: ["Lever"] }, { health: 2 }] };
  const blow = { type: "dealDamage", target: "enemyHero", amount: { count: { neighbours: "self" } } };
  const text = [
    { kind: "trigger", on: "battlecry" },
    { kind: "effect", effect: blow },
  ];
  const lever = { name: "Lever", type: "minion", cost: 0, attack: 0, health: 1, split: 1, text };
  expect((await solve({ ...slots, cards: [lever] }, "--all")).solutions).toEqual([['play "Lever" slot 1']]);
  expect((await solve({ players: [{ power: "Mind Spike" }, { health: 4 }] })).solutions).toEqual([
    ["power on hero1", "power on hero1"],
  ]);
  const search = {
    name: "Search",
    type: "spell",
    cost: 0,
    split: 0,
    text: [{ kind: "effect", effect: { type: "discover", filter: { cost: 10 } } }],
  };
  expect((await solve({ cards: [search], players: [{ hand: ["Search"] }, { health: 10 }] })).solutions).toEqual([
    ['play "Search"', 'choose "Pyroblast"', 'play "Pyroblast" on hero1'],
  ]);
});

test("tries attacks, and a proof says which commands it covers", async () => {
  const duel = { combat: true, minions: [{ card: "Wisp" }], players: [{}, { health: 1 }] };
  expect((await solve(duel)).solutions).toEqual([['attack "Wisp" hero1']]);
  expect((await diffrig("solve", fileWith(WALLED))).stdout).toMatch(/No solution exists.*\bwait\b/s);
});

test("keys that miss part of the state give no proof", async () => {
  const forgetful = `${engineCommand("b")} batch | node ${fileWith(
    `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
       const reply = JSON.parse(line);
       console.log(JSON.stringify({ ...reply, keys: reply.keys?.map(() => "same") }));
     });`,
    "same-keys.cjs",
  )}`;
  const { exitCode, stdout, stderr } = await diffrig(
    "solve",
    fileWith({ grid: ["baba . .", ...LEGEND] }),
    "--b",
    forgetful,
  );
  expect([exitCode, stdout + stderr]).toEqual([2, expect.stringMatching(/keys miss part of the state/)]);
});

test("tells a proof from a bound", async () => {
  expect(await solve(WALLED)).toMatchObject({ answer: "unsolvable", exitCode: 1 });
  expect(await solve(CORNER, "--max", "1")).toMatchObject({ answer: "unknown", bound: "depth", exitCode: 2 });
  expect(await solve(CORNER, "--positions", "3")).toMatchObject({
    answer: "unknown",
    bound: "positions",
    positions: 3,
    exitCode: 2,
  });
});

// After a miss the frame is as before; only the key shows that the random state has moved on.
describe("positions that print alike", () => {
  const coin = { type: "dealDamage", target: { and: ["enemyHero", { random: 1, of: "heroes" }] }, amount: 30 };
  const flip = { name: "Flip", type: "power", cost: 0, split: 0, text: [{ kind: "effect", effect: coin }] };
  // From seed 2 the states are 96542, 365211588 and 435306125: the first odd one picks hero 1.
  const level = { seed: 2, cards: [flip], players: [{ power: "Flip" }] };

  test.each(ENGINE_NAMES)("are told apart by engine-%s's keys", async (side) => {
    expect((await solve(level, "--engine", side)).solutions).toEqual([["power", "power", "power"]]);
  });

  test("are confused without keys, and the answer is no proof", async () => {
    const keyless = `sed -u 's/,"keys":true//' | ${engineCommand("b")} batch`;
    expect(await diffrig("solve", fileWith(level), "--b", keyless)).toMatchObject({
      exitCode: 2,
      stdout: expect.stringContaining("no proof"),
    });
  });
});

describe.each(ENGINE_NAMES)("engine-%s's keys hold what a frame hides", (side) => {
  const minion = (name, ...text) => ({ name, type: "minion", cost: 1, attack: 1, health: 1, split: 1, text });
  const gives = (name, amount) =>
    minion(name, { kind: "trigger", on: "deathrattle" }, { kind: "effect", effect: { type: "gainArmor", amount } });
  const cards = [gives("A", 1), gives("B", 2), gives("C", 3)];
  const setup = { stockCards: false, grid: [". ."], cards, players: [{ hand: ["A", "A"], deck: ["A", "B"] }] };

  test.each([
    ["age", ["place rock 0,0", "place rock 1,0"], ["place rock 1,0", "place rock 0,0"]],
    ["order of play", ["play #1", "play #2"], ["play #2", "play #1 slot 0"]],
    ["assembled texts", ['assemble "A" "B" bottom'], ['assemble "A" "C" bottom']],
    [
      "a held card's definition",
      [`define ${JSON.stringify(gives("A", 9))}`, 'give 1 "A"'],
      ['give 1 "A"', `define ${JSON.stringify(gives("A", 9))}`],
    ],
  ])("%s", async (_, first, second) => {
    const input = [first, second]
      .map((script) => JSON.stringify({ id: 1, setup, script: [...script, "save"], keys: true }))
      .join("\n");
    const [one, other] = (await engine(side, ["batch"], input)).stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(one.frames.at(-1)).toBe(other.frames.at(-1));
    expect(one.keys.at(-1)).not.toBe(other.keys.at(-1));
  });

  test("deck order", async () => {
    const decks = [
      ["A", "B"],
      ["B", "A"],
    ].map((deck) => JSON.stringify({ id: 1, setup: { ...setup, players: [{ deck }] }, script: [], keys: true }));
    const [one, other] = (await engine(side, ["batch"], decks.join("\n"))).stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(one.frames).toEqual(other.frames);
    expect(one.keys).not.toEqual(other.keys);
  });
});

const level = (name: string) => join(ROOT, "levels", `${name}.json`);
const searches = new Map();
/** A search of a whole level takes seconds, so the tests share it. */
const shortestOf = (name: string) =>
  searches.get(name) ?? searches.set(name, solve(level(name), ...(name === "l2" ? ["--all"] : []))).get(name);

describe.each(["l1", "l2", "l3"])("level %s", (name) => {
  const file = join(ROOT, "levels", `${name}.json`);
  const solution = readFileSync(join(ROOT, "levels", `${name}.solution.txt`), "utf8");
  const commands = solution.split("\n").filter((line) => /^\w/.test(line));

  test.each(ENGINE_NAMES)("is won by its solution on engine-%s", async (side) => {
    expect((await engine(side, ["play", file], solution)).stdout.split("\n\n").at(-1)).toContain("Status: won");
  });

  test("has no shorter solution, of at least 8 commands", { tags: "slow" }, async () => {
    expect(commands.length).toBeGreaterThanOrEqual(8);
    expect((await shortestOf(name)).solutions[0]).toHaveLength(commands.length);
  });

  test("needs both the cards and the grid", { tags: "slow" }, async () => {
    const { grid: _, ...level } = readJson(file);
    expect(
      (await solve({ ...readJson(file), players: level.players.map((player) => ({ ...player, hand: [] })) })).answer,
    ).toBe("unsolvable");
    expect((await solve({ ...level, minions: level.minions?.map(({ at: __, ...minion }) => minion) })).answer).toBe(
      "unsolvable",
    );
  });
});

test("l1 cannot be won without DEATHRATTLE IS DOUBLE", { tags: "slow" }, async () => {
  expect((await solve(level("l1"), "--never-rule", "deathrattle is double")).answer).toBe("unsolvable");
});

test("l2 cannot be won without the right Assemble", { tags: "slow" }, async () => {
  const { solutions } = await shortestOf("l2");
  const answers = new Set(solutions.map((solution) => solution.filter((line) => line.startsWith("choose")).join("\n")));
  expect(answers.size).toBe(1);
  const donor = JSON.parse([...answers][0].split("\n")[1].slice("choose ".length));
  const whole = readJson(level("l2"));
  expect((await solve({ ...whole, cards: whole.cards.filter(({ name }) => name !== donor) })).answer).toBe(
    "unsolvable",
  );
});

test("l3 has no solution when auras update before deaths, and --both shows where the engines part", {
  tags: "slow",
}, async () => {
  expect((await solve(level("l3"), "--plant", "aura-before-deaths")).answer).toBe("unsolvable");
  expect(await solve(level("l3"), "--plant", "aura-before-deaths", "--both")).toMatchObject({
    answer: "diverged",
    exitCode: 3,
  });
  expect(await solve(CORNER, "--both")).toMatchObject({ answer: "solved", exitCode: 0 });
});
