import { describe, expect, test } from "vitest";
import { AssembleError, CardError, CommandError, LevelError, newGame } from "../../engine-b/dist/index.js";
import { ARMOR, does, folderOf, keyword, minion, on, power, spell } from "./support.js";

const DISCOVER = { type: "discover", filter: { type: "minion" } };
const cards = [
  minion("A", [keyword("Taunt")]),
  minion("B", [on("deathrattle"), does(ARMOR)]),
  minion("C", [on("battlecry"), does(DISCOVER), does(DISCOVER)]),
  spell("S", { type: "dealDamage", target: "chosen", amount: 3 }),
  power("P", { type: "heal", target: "chosen", amount: 1 }),
];
const level = {
  stockCards: false,
  cards,
  grid: ["BABA IS YOU", "baba . ."],
  minions: [{ card: "B" }],
  players: [{ hand: ["S", "C"], deck: ["A"], power: "P", health: 9 }],
};
type Game = ReturnType<typeof newGame>;

function codeOf(call: () => unknown) {
  try {
    call();
  } catch (error) {
    return error instanceof CommandError ? error.code : error;
  }
  return "accepted";
}

test("the example of library.md", () => {
  const game = newGame({ minions: [{ card: "Harvest Golem" }], players: [{ hand: ["Fireball"] }] });
  game.play("Fireball", { on: 1 });
  expect(game.log().slice(0, 3)).toEqual(['Cast #2 "Fireball"', "Damaged #1 6", "Destroyed #1"]);
});

test.each<[string, (game: Game) => unknown]>([
  ["right", (game) => game.step("right")],
  ['play #2 on "B"', (game) => game.play(2, { on: { name: "B" } })],
  ['play "C" slot 0', (game) => game.play("C", { slot: 0 })],
  ["power on hero0", (game) => game.power({ on: "hero0" })],
  ["end", (game) => game.end()],
  ['summon 1 "A" at 2,1', (game) => game.summon(1, "A", { at: [2, 1] })],
  ['give 1 "S"', (game) => game.give(1, "S")],
  ["draw 0", (game) => game.draw(0)],
  ["damage 2 hero1 #1", (game) => game.damage(2, ["hero1", 1])],
  ["destroy #1", (game) => game.destroy([1])],
  ["place rock:up 1,1", (game) => game.place("rock:up", [1, 1])],
  ['assemble "A" "B" bottom', (game) => game.assemble("A", "B", "bottom")],
])("a call is the command %s, and can be undone", (line, call) => {
  const game = newGame(level);
  const start = game.frame();
  call(game);
  expect(`> ${line}\n${game.frame()}`).toBe(newGame(level).command(line));
  game.undo();
  expect(game.frame()).toBe(start);
});

test.each<[string, (game: Game) => unknown]>([
  ["bad arguments", (game) => game.step("undo" as "up")],
  ["bad arguments", (game) => game.draw(2)],
  ["bad arguments", (game) => game.damage(1.5, [1])],
  ["bad arguments", (game) => game.damage(1, [-1])],
  ["bad arguments", (game) => game.destroy([])],
  ["bad arguments", (game) => game.place("Rock", [0, 0])],
  ["off the grid", (game) => game.place("rock", [-1, 0])],
  ["not in hand", (game) => game.play("B")],
  ["not a minion", (game) => game.destroy(["hero0"])],
  ["no choice pending", (game) => game.choose(1)],
  ["nothing saved", (game) => game.load()],
  ["invalid card", (game) => game.define(spell("A"))],
  ["unknown card", (game) => game.cost("Z")],
])("a refusal, %s, changes nothing, not even the log", (code, call) => {
  const game = newGame(level);
  game.draw(0);
  const before = game.frame();
  expect(codeOf(() => call(game))).toBe(code);
  expect(game.frame()).toBe(before);
});

test("assemble returns the name, and throws AssembleError", () => {
  const game = newGame(level);
  expect(game.assemble("A", "B", "bottom")).toBe("A (Assembled)");
  expect(game.assemble("A", "C", "bottom")).toBe("A (Assembled 2)");
  expect(() => game.assemble("A", "B", "top")).toThrow(AssembleError);
});

test("errors name the field and the cause", () => {
  const misspelt = () => newGame({ minions: [{ card: "Wsip" }] });
  expect(misspelt).toThrow(new LevelError('minions[0].card: no card is named "Wsip"'));
  expect(() => newGame(level).registerCards([minion("X"), minion("Y", [], { cost: -1 })])).toThrow(
    new CardError("cards[1].cost: must be a whole number from 0 to 999, but is -1"),
  );
  expect(() => newGame({}, { cardsDir: folderOf({ "x.json": "{" }) })).toThrow(CardError);
});

test("a lot may name itself, and is undone as one", () => {
  const game = newGame(level);
  game.registerCards([spell("X", { type: "summon", card: "Y", count: 1 }), minion("Y", [], { cost: 7 })]);
  expect(game.cost("Y")).toBe(7);
  game.undo();
  expect([codeOf(() => game.cost("X")), codeOf(() => game.cost("Y"))]).toEqual(["unknown card", "unknown card"]);
});

test("changing a card's object after registering it changes no game", () => {
  const donor = minion("D", [keyword("Rush")]);
  const game = newGame({ stockCards: false, cards: [minion("A", [keyword("Taunt")]), donor] });
  donor.text[0] = keyword("Taunt");
  expect(game.assemble("A", "D", "bottom")).toBe("A (Assembled)");
});

test("rules marks what is cancelled, and activeRules leaves it out", () => {
  const game = newGame({ grid: ["BABA IS WIN AND NOT WIN"] });
  expect(game.rules()).toEqual(["BABA IS NOT WIN", "BABA IS WIN (cancelled)"]);
  expect(game.activeRules()).toEqual(["BABA IS NOT WIN"]);
});

test("logTree nests an activation, and roots what follows a pause", () => {
  const game = newGame(level);
  game.destroy([1]);
  expect(game.logTree().at(-1)).toEqual({
    event: "Triggered #1 deathrattle",
    children: [{ event: "GainedArmor 0 1", children: [] }],
  });
  game.play("C");
  expect(game.choice()).toEqual({ kind: "discover", options: ["A", "B", "C"] });
  game.choose("B");
  expect(game.logTree().map(({ event }) => event)).toEqual(['Chose discover "B"', 'Created 0 #4 "B"']);
});

test("figures stay exact past 32 bits", () => {
  const eighty = { type: "repeat", times: 10, effects: Array(8).fill({ type: "gainArmor", amount: 999 }) };
  const game = newGame({ cards: [power("P", ...Array(16).fill(eighty))], players: [{ power: "P" }] });
  for (let count = 0; count < 3400; count++) game.power();
  expect(game.frame()).toContain(`armor ${3400 * 16 * 80 * 999},`);
});

describe("setChooser", () => {
  test("answers every choice, and is not asked again by undo or load", () => {
    const game = newGame({ ...level, chooser: "random" });
    const answers = ["B", "A"];
    game.setChooser(() => answers.shift() as string);
    game.play("C");
    game.end();
    game.undo();
    expect(game.frame()).toContain('hand #4 "B" 1/3 cost 1\n  hand #5 "A"');
  });

  test("a wrong answer or an exception changes nothing", () => {
    const game = newGame(level);
    game.draw(0);
    const before = game.frame();
    const answers = ["A", "Z"];
    game.setChooser(() => answers.shift() as string);
    expect(codeOf(() => game.play("C"))).toBe("not an option");
    game.setChooser(() => JSON.parse(""));
    expect(() => game.play("C")).toThrow(SyntaxError);
    expect(game.frame()).toBe(before);
  });

  test("the function may play another game, but not this one", () => {
    const game = newGame(level);
    game.setChooser((_, options) => {
      newGame(level).destroy([1]);
      expect(codeOf(() => game.undo())).toBe("choice pending");
      newGame().end();
      return options[0];
    });
    game.play("C");
    expect(game.log()).toEqual([
      'Summoned #3 "C"',
      "Triggered #3 battlecry",
      ...[4, 5].flatMap((id) => ['  Chose discover "A"', `  Created 0 #${id} "A"`]),
    ]);
  });
});
