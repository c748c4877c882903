import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CardError, LevelError, newGame } from "../../engine-a/src/index.js";
import { aura, effect, folderOf, keyword, minion, spell, trigger } from "./support.js";

const duel = (mine: unknown[], theirs: unknown[] = [], combat = true) =>
  newGame({
    combat,
    cards: [minion("Mine", mine), minion("Theirs", theirs, { attack: 2 }), spell("Nothing")],
    minions: [{ card: "Mine" }, { card: "Theirs", player: 1 }],
    players: [{ hand: ["Nothing"] }],
  });

test("the library's attack is the command, and joins the history", () => {
  const game = duel([]);
  game.attack(1, { name: "Theirs" });
  expect(game.log()).toEqual(["Attacked #1 #2", "Damaged #2 1", "Damaged #1 2"]);
  expect(() => game.attack(1, "hero1")).toThrow("already attacked");
  game.undo();
  game.attack(1, "hero1");
  expect(game.log()).toEqual(["Attacked #1 hero1", "Damaged hero1 1"]);
});

test("CMD-13: a wrong argument of attack is bad only where attack is a command", () => {
  expect(() => duel([]).attack(1, null as never)).toThrow("bad arguments");
  expect(() => duel([], [], false).attack(1, null as never)).toThrow("unknown command");
});

test("COM-1: without combat, keywords do nothing", () => {
  const game = duel([], [keyword("stealth"), keyword("divineShield")], false);
  game.play("Nothing", { on: 2 });
  game.damage(1, [2]);
  expect(game.frame()).toContain('\n  board #2 "Theirs" 2/2 of 3\n');
});

test.each([
  ["text[1].effect.type", [trigger("battlecry"), effect("freeze", { target: "self" })]],
  ["text[0].modifier.target", [aura("stats", { target: "frozen", attack: 1, health: 0 })]],
  [
    "text[0].on.action",
    [trigger({ action: "attack", timing: "after", subject: "self" }), effect("draw", { count: 1 })],
  ],
])("COM-1: without combat, the error names %s and says that it needs combat", (field, text) => {
  expect(duel(text).status()).toBe("playing");
  expect(() => duel(text, [], false)).toThrow(`cards[0].${field}: `);
  expect(() => duel(text, [], false)).toThrow('only in a level with "combat": true');
});

test("COM-7: with no second Phase there is no after attack event", () => {
  const game = duel([
    trigger({ action: "attack", timing: "on", subject: "self" }),
    effect("destroy", { target: "defender" }),
    trigger({ action: "attack", timing: "after", subject: "self" }),
    effect("gainArmor", { amount: 1 }),
  ]);
  game.attack(1, 2);
  expect(game.log()).toEqual(["Attacked #1 #2", "Triggered #1 on attack", "Destroyed #2", "DeathPhase 1"]);
});

describe("COM-2: the combat cards", () => {
  const frost = JSON.stringify(spell("Frost", [effect("freeze", { target: "allMinions" })]));

  function withCombatFile(text: string) {
    const cardsDir = folderOf({ "a.json": JSON.stringify(minion("A")) });
    mkdirSync(join(cardsDir, "combat"));
    writeFileSync(join(cardsDir, "combat", "b.json"), text);
    return { cardsDir };
  }

  test("come only with combat and the stock cards", () => {
    const options = withCombatFile(frost);
    expect(newGame({ combat: true }, options).cost("Frost")).toBe(1);
    expect(() => newGame({}, options).cost("Frost")).toThrow("unknown card");
    expect(() => newGame({ combat: true, stockCards: false }, options).cost("Frost")).toThrow("unknown card");
  });

  test("spoil only a level that wants them", () => {
    const options = withCombatFile("{");
    expect(() => newGame({ combat: true }, options)).toThrow(LevelError);
    expect(() => newGame({ combat: true }, options)).toThrow("b.json: not JSON");
    expect(newGame({}, options).cost("A")).toBe(1);
  });

  test("need not exist", () => {
    const cardsDir = folderOf({ "a.json": JSON.stringify(minion("A")), combat: "a file, not a folder" });
    expect(newGame({ combat: true }, { cardsDir }).cost("A")).toBe(1);
  });

  test("may not stand among the stock cards", () => {
    expect(() => newGame({ combat: true }, { cardsDir: folderOf({ "b.json": frost }) })).toThrow(CardError);
  });
});
