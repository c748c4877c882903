import { beforeAll, describe, expect, test } from "vitest";
import { randomCase } from "./random-case.js";
import { ARMOR, aura, batch, does, keyword, minion, on, power, spell } from "./support.js";

const DISCOVER = { type: "discover", filter: { type: "minion", cost: 9 } };
const setup = {
  stockCards: false,
  combat: true,
  grid: ["BABA IS YOU", ". . ."],
  cards: [
    minion("A"),
    minion("B", [keyword("Taunt")]),
    minion("Nine", [], { cost: 9 }),
    minion("Bonus", [aura({ type: "stats", target: { stat: "attack", op: "=", value: 1 }, attack: 1, health: 0 })]),
    minion("Asker", [on("battlecry"), does(DISCOVER), does({ type: "dealDamage", target: "chosen", amount: 1 })]),
    spell("Armor", ARMOR),
    spell("Roll", { type: "heal", target: { random: 1, of: "heroes" }, amount: 1 }),
    spell("Cure", { type: "fullHeal", target: "characters" }),
    spell("Arm", { type: "gainAttack", target: "allMinions", amount: 1 }),
    spell("Grow", { type: "buff", target: "minions", attack: 0, health: 1 }),
    spell("Teach", { type: "setPower", card: "P" }),
    spell("Mark", { type: "destroy", target: "allMinions" }, { type: "switch", on: "heroes", cases: {} }),
    spell("Freeze", { type: "freeze", target: "allMinions" }),
    spell("Hush", { type: "silence", target: "allMinions" }),
    spell("Shield", { type: "giveKeyword", target: "allMinions", keyword: "divineShield" }),
    power("P"),
  ],
  players: [{}, { deck: ["Armor"], hand: Array(10).fill("A") }],
};
const cast = (name: string) => [`give 0 "${name}"`, `play "${name}"`];
const define = (card: object) => `define ${JSON.stringify(card)}`;
const A = 'summon 0 "A"';
const B = 'summon 0 "B"';
const assembled = { ...minion("B"), name: "B (Assembled)" };

type Pair = [what: string, first: string[], second: string[]];

const DIFFERENT: Pair[] = [
  [
    "the status",
    ["place baba 0,1", "place BABA 0,1", "place IS 1,1", "place WIN 2,1"],
    ["place baba 0,1", "place BABA 0,1", "place IS 1,1", "place WIN 2,1", "wait"],
  ],
  ["the active player", [], ["end"]],
  ["a hero's Health", [], ["damage 1 hero1"]],
  ["Armor", [], cast("Armor")],
  ["fatigue", [], ["draw 0", ...cast("Cure")]],
  ["a deck", [], ["draw 1"]],
  ["a hand's order", ['give 0 "A"', 'give 0 "B"'], ['give 0 "B"', 'give 0 "A"']],
  ["a row's order", [A, B], [A, `${B} slot 0`]],
  ["the side", [A], ['summon 1 "A"']],
  ["the order of play", [A, B], [B, `${A} slot 0`]],
  ["a power", [], cast("Teach")],
  ["a card's definition", [A, define(minion("A", [keyword("Rush")]))], [define(minion("A", [keyword("Rush")])), A]],
  ["Attack", [A], [A, ...cast("Arm")]],
  ["Health", [A], [A, 'damage 1 "A"']],
  ["full Health", [A], [A, ...cast("Grow"), 'damage 1 "A"']],
  ["a buff in a hand", [], cast("Grow")],
  ["a mark", [A], [A, ...cast("Mark")]],
  ["Freeze", [A], [A, ...cast("Freeze")]],
  ["Silence", [A], [A, ...cast("Hush")]],
  ["a given keyword", [A], [A, ...cast("Shield")]],
  ["sleep", [A], [A, "end", "end"]],
  ["the count of attacks", [A, "end", "end", "damage 1 hero1"], [A, "end", "end", 'attack "A" hero1']],
  ["an aura bonus", ['summon 0 "Bonus"', ...cast("Cure")], ['summon 0 "Bonus"', ...cast("Arm")]],
  ["a thing's tile", ["place rock 0,1"], ["place rock 1,1"]],
  ["a facing", ["place rock 0,1"], ["place rock:up 0,1"]],
  ["the order of age", ["place rock 0,1", "place key 1,1"], ["place key 1,1", "place rock 0,1"]],
  ["whose body it is", [`${A} at 0,1`, A], [A, `${A} at 0,1`]],
  ["the registered cards", [], [define(minion("New"))]],
  ["which cards Assemble made", ['assemble "B" "A" bottom'], [define(assembled)]],
  ["an assembled text", ['assemble "A" "B" bottom'], ['assemble "A" "Bonus" bottom']],
  ["the random state", [], cast("Roll")],
  ["what is still to run", ['give 0 "Asker"', 'play "Asker" on hero0'], ['give 0 "Asker"', 'play "Asker" on hero1']],
];

const EQUAL: Pair[] = [
  ["ids", [A, `${B} at 0,1`], [...cast("Cure"), B, A, 'destroy "B"', `${B} at 0,1`]],
  ["the history", [], ["end", "end"]],
  ["a shield that is used up", [A], [A, ...cast("Shield"), 'damage 1 "A"']],
  ["last turn's attack", [A, "end", "end", "damage 1 hero1"], [A, "end", "end", 'attack "A" hero1', "end", "end"]],
  ["the saved place", ["end", "save", "undo"], []],
  ["what was undone", ['assemble "A" "B" bottom', ...cast("Roll"), "undo", "undo", "undo"], []],
  ["how a thing came to its tile", ["place baba 0,1", "right"], ["place baba 1,1"]],
  ["refused and skipped lines", ["jump", "# note"], []],
  ["the order of registering", [define(minion("X")), define(minion("Y"))], [define(minion("Y")), define(minion("X"))]],
  ["a card defined back", [define(minion("A", [], { cost: 2 })), define(minion("A")), A], [A]],
  ["the order of a card's fields", [define(minion("B", [{ keyword: "Taunt", kind: "keyword" }])), B], [B]],
];

describe("CLI-6", () => {
  const keys = new Map<string, string[]>();
  beforeAll(() => {
    const pairs = [...DIFFERENT, ...EQUAL];
    // Each side of the pairs runs in a process of its own.
    const [first, second] = ([1, 2] as const).map((side) =>
      batch(pairs.map((pair) => ({ setup, script: pair[side], keys: true }))),
    );
    for (const [index, [what]] of pairs.entries())
      keys.set(what, [first[index].keys.at(-1), second[index].keys.at(-1)]);
  });
  test.each(DIFFERENT)("%s changes the key", (what) => expect(new Set(keys.get(what)).size).toBe(2));
  test.each(EQUAL)("the key does not depend on %s", (what) => expect(new Set(keys.get(what)).size).toBe(1));
});

test("levels that differ in one thing have different keys", () => {
  const cards = [minion("A"), minion("B")];
  const base = { stockCards: false, cards, grid: [". .", ". ."], players: [{ deck: ["A", "B"] }] };
  const changes = [
    {},
    { players: [{ deck: ["B", "A"] }] },
    { cards: [minion("A"), minion("B", [keyword("Taunt")])] },
    { stockCards: true },
    { chooser: "random" },
    { assemble: "drafted" },
    { combat: true },
    { gridRules: "original" },
    { seed: 2 },
    { grid: [". . .", ". . ."] },
    { grid: [". .", ". .", ". ."] },
    { grid: [". ."] },
    { grid: ["rock+key .", ". ."] },
    { grid: ["key+rock .", ". ."] },
    { players: [{}, { deck: ["A", "B"] }] },
    { minions: [{ card: "A" }, { card: "B" }] },
    { minions: [{ card: "B" }, { card: "A", slot: 0 }] },
    { grid: undefined },
  ];
  const replies = batch(changes.map((change) => ({ setup: { ...base, ...change }, script: [], keys: true })));
  expect(new Set(replies.map(({ keys }) => keys[0])).size).toBe(changes.length);
});

test("without combat, a key does not depend on when a minion entered play", () => {
  const [{ keys }] = batch([
    { setup: { ...setup, combat: false, cards: [minion("A")], players: [] }, script: [A, "end", "end"], keys: true },
  ]);
  expect(keys[3]).toBe(keys[1]);
});

test("positions with equal keys have the same future, ids aside", () => {
  const cases = Array.from({ length: 150 }, (_, index) => ({ ...randomCase(index + 1), keys: true }));
  // Each case plays one probe from two of its positions that share a key, but not a history.
  const probes = batch(cases).flatMap(({ keys, frames }, index) => {
    const { setup, script } = cases[index];
    const probe = script.filter((line) => !/#|^(undo|save|load)$/.test(line));
    const isNew = (at: number) => at > 0 && !/\nError: |^> (undo|save|load)\n/.test(frames[at]);
    const later = keys.findLastIndex((key: string, at: number) => isNew(at) && keys.indexOf(key) < at);
    if (later < 0) return [];
    return [keys.indexOf(keys[later]), later].map((at) => ({
      setup,
      script: [...script.slice(0, at), ...probe],
      from: at + 1,
    }));
  });
  // An id's width also changes a cell's padding.
  const futures = batch(probes).map(({ frames }, index) =>
    frames.slice(probes[index].from).map((frame: string) => frame.replace(/#\d+/g, "#").replace(/(?<=\S) +/g, " ")),
  );
  expect(futures.length).toBeGreaterThan(40);
  expect(futures.filter((_, index) => index % 2 === 0)).toEqual(futures.filter((_, index) => index % 2 === 1));
});

test("keys do not depend on earlier requests, and wanted frames not on unwanted ones", () => {
  const cases = Array.from({ length: 40 }, (_, index) => ({ ...randomCase(index + 1), keys: true }));
  const show = [3, 9, 10, 22, 30];
  const wanted = (texts: string[]) => texts.map((text, index) => (index >= 9 && show.includes(index) ? text : ""));
  const partial = batch(cases.map((request) => ({ ...request, show, from: 9 })).reverse()).reverse();
  expect(partial.map(({ frames, keys }) => [frames, keys])).toEqual(
    batch(cases).map(({ frames, keys }) => [wanted(frames), wanted(keys)]),
  );
});
