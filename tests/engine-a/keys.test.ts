import { expect, test } from "vitest";
import { reply } from "../../engine-a/src/batch.js";
import { aura, effect, keyword, minion, power, runCli, spell, trigger } from "./support.js";

const armor = effect("gainArmor", { amount: 1 });
const top = minion("Top", [trigger("deathrattle"), armor], { split: 1 });
const assembled = { ...top, name: "Top (Assembled)", text: [trigger("battlecry"), armor] };
const stop = effect("switch", { on: "heroes", cases: {} });
const spells = {
  Armor: [armor],
  Rage: [effect("gainAttack", { target: "allMinions", amount: 1 })],
  Grow: [effect("buff", { target: "allMinions", attack: 0, health: 1 })],
  Train: [effect("buffHand", { attack: 1, health: 0 })],
  Roll: [effect("destroy", { target: { random: 1, of: "heroes" } })],
  Mark: [effect("destroy", { target: "allMinions" }), stop],
  Mend: [effect("fullHeal", { target: "heroes" })],
  Learn: [effect("setPower", { card: "Power" })],
  Seek: [effect("discover", { filter: {} })],
  SeekArmor: [effect("discover", { filter: {} }), armor],
  // The bonus that a damaged Nurse had stays, since the stop skips the Stat Update.
  Stale: [effect("fullHeal", { target: "allMinions" }), stop],
};

const setup = {
  stockCards: false,
  grid: ["BABA IS YOU .", ". . . ."],
  cards: [
    minion("A"),
    minion("B"),
    top,
    minion("Other", assembled.text, { split: 1 }),
    minion("Nurse", [aura("stats", { target: "damaged", attack: 1, health: 0 })]),
    power("Power"),
    ...Object.entries(spells).map(([name, text]) => spell(name, text)),
  ],
  players: [{}, { deck: ["A"] }],
};

function keysOf(script: string[], changes: object = {}) {
  const request = JSON.stringify({ id: 0, setup: { ...setup, ...changes }, script, keys: true });
  const { frames, keys }: { frames: string[]; keys: string[] } = JSON.parse(reply(request, () => new Map()).toString());
  expect(frames.filter((frame) => /\nError: .*$/.test(frame))).toEqual([]);
  return keys;
}

const cast = (name: string) => [`give 0 "${name}"`, `play "${name}"`];
const define = (card: unknown) => `define ${JSON.stringify(card)}`;
const a = 'summon 0 "A"';
const b = 'summon 0 "B"';

test.each<[string, string[], string[]]>([
  [
    "status",
    ["place baba 0,1", "place BABA 1,1", "place IS 2,1", "place WIN 3,1"],
    ["place baba 0,1", "place BABA 1,1", "place IS 2,1", "place WIN 3,1", "wait"],
  ],
  ["active player", [], ["end"]],
  ["hero's Health", [], ["damage 1 hero1"]],
  ["Armor", [], cast("Armor")],
  ["fatigue", [], ["draw 0", ...cast("Mend")]],
  ["deck", ['give 1 "A"'], ["draw 1"]],
  ["order of a hand", ['give 0 "A"', 'give 0 "B"'], ['give 0 "B"', 'give 0 "A"']],
  ["figures in a hand", ['give 0 "A"'], ['give 0 "A"', ...cast("Train")]],
  ["order of a row", [a, b], [a, `${b} slot 0`]],
  ["order of play", [a, b], [b, `${a} slot 0`]],
  ["side", [a], ['summon 1 "A"']],
  ["power", [], cast("Learn")],
  [
    "definition of a card in play",
    [a, define(minion("A", [], { cost: 2 }))],
    [define(minion("A", [], { cost: 2 })), a],
  ],
  ["Attack", [a], [a, ...cast("Rage")]],
  ["Health", [a], [a, "damage 1 #1"]],
  ["full Health", [a], [a, ...cast("Grow"), "damage 1 #1"]],
  ["mark", [a], [a, ...cast("Mark")]],
  ["aura bonus", ['summon 0 "Nurse"', ...cast("Rage")], ['summon 0 "Nurse"', "damage 1 #1", ...cast("Stale")]],
  ["tile", ["place rock 0,1"], ["place rock 1,1"]],
  ["facing", ["place rock 0,1"], ["place rock:up 0,1"]],
  ["order of age", ["place rock 0,1", "place rock 1,1"], ["place rock 1,1", "place rock 0,1"]],
  ["whose body", [`${a} at 0,1`, a], [a, `${a} at 0,1`]],
  ["registered cards", [], [define(minion("New"))]],
  ["what Assemble made", ['assemble "Top" "Other" top'], [define(assembled)]],
  ["random state", [], cast("Roll")],
  ["what is still to run", cast("Seek"), cast("SeekArmor")],
])("the key stands for: %s", (_, one, other) => {
  expect(keysOf(one).at(-1)).not.toBe(keysOf(other).at(-1));
});

test.each<[string, string[], string[]]>([
  ["ids", [`${a} at 0,1`, 'give 0 "B"'], [b, "destroy #1", 'give 0 "B"', `${a} at 0,1`]],
  ["the history", [], ["end", "end"]],
  ["the saved place", [], ["end", "save", "undo"]],
  ["the order of registering", [define(minion("X")), define(minion("Y"))], [define(minion("Y")), define(minion("X"))]],
  ["the order of a card's fields", [a], [define(Object.fromEntries(Object.entries(minion("A")).reverse())), a]],
])("the key does not count: %s", (_, one, other) => {
  expect(keysOf(one).at(-1)).toBe(keysOf(other).at(-1));
});

const give = (word: string) => effect("giveKeyword", { target: "allMinions", keyword: word });
const combat = {
  combat: true,
  cards: [
    minion("A"),
    minion("Odd", [keyword("odd")]),
    spell("Freeze", [effect("freeze", { target: "allMinions" })]),
    spell("Hush", [effect("silence", { target: "allMinions" })]),
    spell("Taunt", [give("taunt")]),
    spell("Charge", [give("charge")]),
    spell("Mend", spells.Mend),
  ],
};

test.each<[string, string[], string[]]>([
  ["sleep", [a], [a, "end", "end"]],
  ["Freeze", [a], [a, ...cast("Freeze")]],
  ["Silence", [a], [a, ...cast("Hush")]],
  ["keywords", [a], [a, ...cast("Taunt")]],
  ["the count of attacks", [a, "end", "end"], [a, "end", "end", "attack #1 hero1", ...cast("Mend")]],
])("with combat, the key stands for: %s", (_, one, other) => {
  expect(keysOf(one, combat).at(-1)).not.toBe(keysOf(other, combat).at(-1));
});

test("the key counts neither the order of keywords, nor sleep without combat", () => {
  const given = (...names: string[]) => keysOf(['summon 0 "Odd"', ...names.flatMap(cast)], combat).at(-1);
  expect(given("Taunt", "Charge")).toBe(given("Charge", "Taunt", "Charge"));
  expect(keysOf([a]).at(-1)).toBe(keysOf([a, "end", "end"]).at(-1));
});

test("another process gives the same keys, and refused and skipped lines keep the key", () => {
  const [start, summoned] = keysOf([a]);
  const { stdout } = runCli(["batch"], JSON.stringify({ id: 0, setup, script: [a, "fly", ""], keys: true }));
  expect(JSON.parse(stdout).keys).toEqual([start, summoned, summoned, summoned]);
});

test.each<[string, object, object]>([
  ["the order of a deck", { players: [{ deck: ["A", "B"] }] }, { players: [{ deck: ["B", "A"] }] }],
  ["a card's text", { cards: [...setup.cards, spell("X")] }, { cards: [...setup.cards, spell("X", [armor])] }],
  ["the chooser", {}, { chooser: "random" }],
  ["the assemble option", {}, { assemble: "drafted" }],
  ["the combat option", {}, { combat: true }],
  ["the grid's rules", {}, { gridRules: "original" }],
  ["the seed", {}, { seed: 2 }],
  ["the grid's shape", { grid: [". ."] }, { grid: [".", "."] }],
  ["having a grid", { grid: ["."] }, { grid: undefined }],
])("levels that differ in %s share no key, paused or not", (_, one, other) => {
  const keys = [...keysOf(cast("Seek"), one), ...keysOf(cast("Seek"), other)];
  expect(new Set(keys).size).toBe(6);
});
