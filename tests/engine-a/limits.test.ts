import fc from "fast-check";
import { expect, test } from "vitest";
import { newGame } from "../../engine-a/src/index.js";
import { effect, minion, power, trigger } from "./support.js";

const stack = (thing: string, count: number) => Array(count).fill(thing).join("+");

test("one driver pushes 8,000 things along a whole row", () => {
  const rules = ["BABA IS YOU . ROCK IS PUSH", ...Array(57).fill(".")].join(" ");
  const game = newGame({ grid: [rules, ["baba", ...Array(62).fill(stack("rock", 130)), "."].join(" ")] });
  game.step("right");
  expect(game.frame().split("\n")[3].trim().split(/ +/)).toEqual([".", "baba", ...Array(62).fill(stack("rock", 130))]);
});

test("at 8,192 things nothing is placed, and a conversion that adds one is skipped", () => {
  const game = newGame({ grid: [`BABA IS KEY AND BOX baba ${stack("rock", 8186)}`] });
  expect(() => game.place("rock", [0, 0])).toThrow("grid full");
  game.step("wait");
  expect(game.log()).toEqual(["TooComplex"]);
});

test("the deepest nest of triggers and switches stops at 32 activations", () => {
  let inner = effect("dealDamage", { target: "enemyHero", amount: 1 });
  for (let level = 0; level < 7; level++) inner = effect("switch", { on: "self", cases: {}, default: [inner.effect] });
  const pair = [trigger({ action: "damage", timing: "on", subject: "heroes" }), inner];
  const game = newGame({
    cards: [minion("Nest", Array(8).fill(pair).flat())],
    minions: Array(5).fill({ card: "Nest" }),
    players: [{}, { armor: 999 }],
  });
  game.damage(1, ["hero1"]);
  expect(game.frame()).toMatch(/^Error: Trigger depth limit\n/);
  expect(game.log().at(-1)).toBe(`${"  ".repeat(32)}Damaged hero1 1`);
});

test("a command may pause 1,280 times", () => {
  const discover = effect("discover", { filter: { cost: 7 } }).effect;
  const repeat = effect("repeat", { times: 10, effects: Array(8).fill(discover) });
  const cards = [power("Seek", Array(16).fill(repeat)), minion("Found", [], { cost: 7 })];
  const game = newGame({ stockCards: false, cards, players: [{ power: "Seek" }] });
  game.power();
  let pauses = 0;
  for (; game.choice(); pauses++) game.choose(1);
  expect(pauses).toBe(1280);
});

test("in a pool of 500 copies, the one card with another split is every copy's donor", () => {
  const text = [{ kind: "keyword", keyword: "Taunt" }];
  const copies = Array.from({ length: 500 }, (_, index) => minion(`Copy ${index}`, text));
  const cards = [power("Build", [effect("assemble", { filter: {} })]), minion("Odd", text, { split: 1 }), ...copies];
  const game = newGame({ stockCards: false, cards, players: [{ power: "Build" }] });
  game.power();
  expect(game.choice()?.options).toHaveLength(501);
  game.choose("Copy 7");
  expect(game.choice()).toEqual({ kind: "donor", options: ["Odd"] });
});

test("any name is only a name", () => {
  const cases = JSON.parse('{"__proto__":[{"type":"gainArmor","amount":1}]}');
  const text = [trigger("endOfTurn"), effect("switch", { on: "self", cases })];
  const names = ["__proto__", "constructor"];
  const game = newGame({ cards: names.map((name) => minion(name, text)), minions: names.map((card) => ({ card })) });
  game.end();
  expect(game.log()).toEqual(["Triggered #1 endOfTurn", "  GainedArmor 0 1", "Triggered #2 endOfTurn"]);
});

test("undo returns to the position before any accepted line, and a refused line changes nothing", () => {
  const level = {
    grid: ["BABA IS YOU .", "baba ROCK IS SINK", ". rock . ."],
    minions: [{ card: "Harvest Golem", at: [0, 2] }],
    players: [{ hand: ["Jeweled Scarab", "Whirlwind"], deck: ["Wisp"] }],
  };
  const line = fc.oneof(
    fc.constantFrom("up", "down", "left", "right", "end", "play #2", "play #3", "choose 1", "draw 0", "destroy #1"),
    fc.string().map((text) => `damage 1 ${text}`),
  );
  const property = fc.property(fc.array(line, { maxLength: 15 }), (script) => {
    const game = newGame(level);
    const position = () => game.frame().split("\nLog:")[0];
    for (const text of script) {
      const before = position();
      if (!/\nError: .*$/.test(game.command(text))) game.undo();
      expect(position()).toBe(before);
      game.command(text);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
