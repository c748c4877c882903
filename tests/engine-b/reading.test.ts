import { expect, test } from "vitest";
import { ARMOR, batch, does, keyword, minion, on, spell } from "./support.js";

// Rare ways to write a card or a command.

function lastFrame(setup: object, ...script: string[]) {
  return batch([{ setup: { stockCards: false, ...setup }, script }])[0].frames.at(-1);
}

test.each([
  ["nothing", []],
  ["a keyword", [keyword("Taunt")]],
  ["another trigger", [on("deathrattle"), does(ARMOR)]],
])("CARD-4: a trigger followed by %s is ill-formed", (_, rest) => {
  const line = `define ${JSON.stringify(minion("A", [on("battlecry"), ...rest]))}`;
  expect(lastFrame({}, line)).toBe(`> ${line}\nError: invalid card`);
});

test("the keys of a selector or an amount may stand in any order", () => {
  const target = { of: { value: 3, op: "=", stat: "health" }, random: 1 };
  const cards = [minion("A"), spell("S", { amount: { of: "allMinions", stat: "attack" }, target, type: "dealDamage" })];
  const frame = lastFrame({ cards, minions: [{ card: "A" }], players: [{ hand: ["S"] }] }, 'play "S"');
  expect(frame).toMatch(/Log:\n {2}Cast #2 "S"\n {2}Damaged #1 1$/);
});

test("CMD-2: a carriage return before a NAME is no blank", () => {
  expect(lastFrame({ cards: [minion("A")] }, 'give 0 \r"A"')).toBe('> give 0 \r"A"\nError: bad arguments');
});

test("CMD-2: a NAME that reads as a negative number is only a name", () => {
  const frame = lastFrame({ cards: [minion("-1")], minions: [{ card: "-1" }] }, 'damage 1 "-1"');
  expect(frame).toMatch(/Log:\n {2}Damaged #1 1$/);
});
