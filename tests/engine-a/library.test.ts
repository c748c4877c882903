import { describe, expect, test } from "vitest";
import { AssembleError, CardError, CommandError, type Game, LevelError, newGame } from "../../engine-a/src/index.js";
import { effect, folderOf, minion, power, spell, trigger } from "./support.js";

const cards = [
  minion("Plain"),
  minion("Smith", [trigger("deathrattle"), effect("gainArmor", { amount: 2 })], { split: 1, cost: 4 }),
  minion(
    "Scout",
    [trigger("battlecry"), effect("discover", { filter: { type: "spell" } }), effect("gainArmor", { amount: 1 })],
    { split: 1 },
  ),
  spell("Zap", [effect("dealDamage", { target: "chosen", amount: 3 })]),
  spell("Zip"),
  power("Poke", [effect("dealDamage", { target: "chosen", amount: 1 })]),
];

// Smith is #1, and the hand is #2 to #4.
const level = {
  stockCards: false,
  cards,
  grid: ["BABA IS YOU", "baba . ."],
  minions: [{ card: "Smith" }],
  players: [{ hand: ["Zap", "Scout", "Plain"], deck: ["Zip"], power: "Poke" }],
};

function thrownBy(call: () => unknown) {
  try {
    call();
  } catch (error) {
    return error;
  }
  throw new Error("nothing was thrown");
}

describe("a call is the command of its name", () => {
  test.each<[string, (game: Game) => unknown]>([
    ["right", (game) => game.step("right")],
    ['play "Zap" on #1', (game) => game.play("Zap", { on: 1 })],
    ["play #4 slot 0", (game) => game.play(4, { slot: 0 })],
    ['power on "Smith"', (game) => game.power({ on: { name: "Smith" } })],
    ["end", (game) => game.end()],
    ['summon 0 "Plain" slot 0 at 2,1', (game) => game.summon(0, "Plain", { slot: 0, at: [2, 1] })],
    ['give 1 "Zip"', (game) => game.give(1, "Zip")],
    ["draw 0", (game) => game.draw(0)],
    ["damage 2 #1 hero1", (game) => game.damage(2, [1, "hero1"])],
    ["destroy #1", (game) => game.destroy([1])],
    ["place rock:up 1,1", (game) => game.place("rock:up", [1, 1])],
    ['assemble "Smith" "Scout" top', (game) => game.assemble("Smith", "Scout", "top")],
  ])("%s", (line, call) => {
    const game = newGame(level);
    const start = game.frame();
    call(game);
    expect(`> ${line}\n${game.frame()}`).toBe(newGame(level).command(line));
    game.undo();
    expect(game.frame()).toBe(start);
  });

  test.each<[string, (game: Game) => unknown]>([
    ["not in hand", (game) => game.play("Smith")],
    ["no such target", (game) => game.power({ on: 9 })],
    ["not a minion", (game) => game.destroy(["hero0"])],
    ["off the grid", (game) => game.place("rock", [-1, 0])],
    ["no choice pending", (game) => game.choose(1)],
    ["nothing saved", (game) => game.load()],
    ["unknown card", (game) => game.cost("Nobody")],
    ["invalid card", (game) => game.define(undefined)],
    ["bad arguments", (game) => game.damage(1.5, [1])],
    ["bad arguments", (game) => game.damage(1, [])],
    ["bad arguments", (game) => game.draw("0" as never)],
    ["bad arguments", (game) => game.destroy(1 as never)],
    ["bad arguments", (game) => game.power(null as never)],
    ["bad arguments", (game) => game.place("rock", "1,1" as never)],
    ["bad arguments", (game) => game.command(undefined as never)],
    ["bad arguments", (game) => game.step("end" as "up")],
    ["bad arguments", (game) => game.damage(1, ["hero0 hero1" as "hero0"])],
  ])("a refusal (%s) throws, and keeps the position and the log", (code, call) => {
    const game = newGame(level);
    game.draw(0);
    const before = game.frame();
    const error = thrownBy(() => call(game));
    expect(error).toBeInstanceOf(CommandError);
    expect(error).toMatchObject({ code });
    expect(game.frame()).toBe(before);
  });
});

test("the example of the spec runs on the stock cards", () => {
  const game = newGame({ minions: [{ card: "Harvest Golem" }], players: [{ hand: ["Fireball"] }] });
  game.play("Fireball", { on: 1 });
  expect(game.log().slice(0, 3)).toEqual(['Cast #2 "Fireball"', "Damaged #1 6", "Destroyed #1"]);
});

test("an invalid level or card folder names the field", () => {
  const error = thrownBy(() => newGame({ minions: [{ card: "Wsip" }] }));
  expect(error).toBeInstanceOf(LevelError);
  expect(error).toMatchObject({ message: 'minions[0].card: no card is named "Wsip"' });
  const cardsDir = folderOf({ "a.json": JSON.stringify(minion("A", [], { cost: -1 })) });
  expect(() => newGame({}, { cardsDir })).toThrow(CardError);
});

test("a card folder stands in place of the stock cards", () => {
  const game = newGame({}, { cardsDir: folderOf({ "a.json": JSON.stringify(minion("A", [], { cost: 7 })) }) });
  expect(game.cost("A")).toBe(7);
  expect(() => game.cost("Fireball")).toThrow("unknown card");
});

test("assemble returns the name, or throws AssembleError", () => {
  const game = newGame(level);
  expect(game.assemble("Smith", "Scout", "top")).toBe("Smith (Assembled)");
  expect(game.assemble("Smith", "Scout", "bottom")).toBe("Smith (Assembled 2)");
  expect(game.cost("Smith (Assembled 2)")).toBe(4);
  expect(() => game.assemble("Smith", "Smith", "top")).toThrow(new AssembleError("text unchanged"));
  expect(() => game.assemble("Smith", "Plain", "top")).toThrow(new AssembleError("text ill-formed"));
});

test("a lot is registered whole or not at all, as one command", () => {
  const game = newGame(level);
  const caller = spell("Call", [effect("summon", { card: "Called", count: 1 })]);
  expect(() => game.registerCards([minion("Fine"), caller])).toThrow(CardError);
  expect(() => game.cost("Fine")).toThrow("unknown card");
  game.registerCards([caller, minion("Called")]);
  expect(game.cost("Called")).toBe(1);
  game.undo();
  expect(() => game.cost("Call")).toThrow("unknown card");
});

test("a later change to the caller's card does not reach the game", () => {
  const card = minion("Mine");
  const game = newGame(level);
  game.define(card);
  game.save();
  card.cost = 9;
  game.load();
  expect(game.cost("Mine")).toBe(1);
});

test("the log is indented, and the tree nests", () => {
  const game = newGame(level);
  game.destroy([1]);
  expect(game.log()).toEqual(["Destroyed #1", "DeathPhase 1", "Triggered #1 deathrattle", "  GainedArmor 0 2"]);
  expect(game.logTree().at(-1)).toEqual({
    event: "Triggered #1 deathrattle",
    children: [{ event: "GainedArmor 0 2", children: [] }],
  });
});

test("events after a pause keep their depth, but are roots", () => {
  const game = newGame(level);
  game.play("Scout");
  expect(game.choice()).toEqual({ kind: "discover", options: ["Zap", "Zip"] });
  game.choose("Zip");
  const events = ['Chose discover "Zip"', 'Created 0 #5 "Zip"', "GainedArmor 0 1"];
  expect(game.choice()).toBeUndefined();
  expect(game.log()).toEqual(events.map((event) => `  ${event}`));
  expect(game.logTree()).toEqual(events.map((event) => ({ event, children: [] })));
});

test("rules, active rules and status", () => {
  const game = newGame({ grid: ["BABA IS YOU AND WIN", "ROCK IS HOT . .", "ROCK IS NOT HOT baba"] });
  expect(game.rules()).toEqual(["BABA IS WIN", "BABA IS YOU", "ROCK IS HOT (cancelled)", "ROCK IS NOT HOT"]);
  expect(game.activeRules()).toEqual(["BABA IS WIN", "BABA IS YOU", "ROCK IS NOT HOT"]);
  expect(game.status()).toBe("playing");
  game.step("wait");
  expect(game.status()).toBe("won");
});

describe("setChooser", () => {
  test.each(["ask", "random"])("answers in place of %s, and is not asked again by a replay", (chooser) => {
    const game = newGame({ ...level, chooser });
    const asked: unknown[] = [];
    game.setChooser((kind, options) => {
      asked.push([kind, options]);
      return "Zap";
    });
    game.play("Scout");
    game.save();
    game.end();
    game.undo();
    game.load();
    expect(game.frame()).toContain('hand #5 "Zap"');
    expect(asked).toEqual([["discover", ["Zap", "Zip"]]]);
  });

  test.each<[string, (game: Game) => string]>([
    ["not an option", () => "Plain"],
    ["is not valid JSON", () => JSON.parse("no")],
    ["choice pending", (game) => String(game.undo())],
  ])("a failure (%s) changes nothing", (message, answer) => {
    const game = newGame(level);
    game.draw(0);
    const before = game.frame();
    game.setChooser(() => answer(game));
    expect(() => game.play("Scout")).toThrow(message);
    expect(game.frame()).toBe(before);
    game.undo();
    expect(() => game.undo()).toThrow("nothing to undo");
  });
});
