import { expect, test } from "vitest";
import { CardError, LevelError, newGame } from "../../engine-b/dist/index.js";
import { ARMOR, aura, cli, does, folderOf, keyword, minion, on, replies, section, spell } from "./support.js";

/** Player 0 has the minions of `ours` and the hand. Ids run through `ours`, `theirs` and the hand. */
function fight(ours: { name: string }[], theirs: { name: string }[], hand: { name: string }[] = []) {
  return newGame({
    combat: true,
    stockCards: false,
    cards: [...new Set([...ours, ...theirs, ...hand])],
    minions: [ours, theirs].flatMap((side, player) => side.map(({ name }) => ({ card: name, player }))),
    players: [{ hand: hand.map(({ name }) => name) }],
  });
}

const PLAIN = minion("Plain");
const FREEZE = { type: "freeze", target: "allMinions" };
const attacking = (timing: string) => on({ action: "attack", timing, subject: "self" });
const hitting = (target: unknown) => does({ type: "dealDamage", target, amount: 1 });

test("COM-1: each game of a process knows attack only if its own level has combat", () => {
  const [peaceful, fighting] = [newGame({}), fight([PLAIN], [])];
  expect(peaceful.command("attack")).toBe("> attack\nError: unknown command");
  expect(fighting.command("attack")).toBe("> attack\nError: bad arguments");
  expect(() => peaceful.attack(1, "hero1")).toThrow(expect.objectContaining({ code: "unknown command" }));
  fighting.attack({ name: "Plain" }, "hero1");
  expect(fighting.log()).toEqual(["Attacked #1 hero1", "Damaged hero1 1"]);
});

test.each([
  [spell("S", FREEZE), "text[0].effect.type"],
  [spell("S", { type: "destroy", target: { or: ["self", "frozen"] } }), "text[0].effect.target.or[1]"],
  [spell("S", { type: "destroy", target: "defender" }), "text[0].effect.target"],
  [{ ...spell("S"), text: [attacking("on")] }, "text[0].on.action"],
])("COM-1: without combat, card %# is refused with its field", (card, field) => {
  expect(() => newGame({ cards: [card] })).toThrow(`cards[0].${field}: `);
  expect(() => newGame({}).registerCards([card])).toThrow(CardError);
  expect(newGame({ combat: true, cards: [card] }).cost("S")).toBe(1);
});

test("COM-2: a faulty combat card makes only the levels that use it invalid", () => {
  const folder = folderOf({ "a.json": JSON.stringify(PLAIN), "combat/b.json": JSON.stringify(minion("B", [3])) });
  const setups = [{ combat: true }, {}, { combat: true, stockCards: false }];
  const input = setups.map((setup, id) => JSON.stringify({ id, setup, script: [] })).join("\n");
  expect(replies(cli(["batch", "--cards", folder], input).stdout)).toMatchObject([
    { error: "invalid level", detail: expect.stringMatching(/b\.json: text\[0\]: must be an object/) },
    { frames: [expect.any(String)] },
    { frames: [expect.any(String)] },
  ]);
  expect(() => newGame({ combat: true }, { cardsDir: folder })).toThrow(LevelError);
});

test("COM-2: a card folder needs no combat folder", () => {
  const cardsDir = folderOf({ "a.json": JSON.stringify(PLAIN) });
  expect(newGame({ combat: true }, { cardsDir }).cost("Plain")).toBe(1);
});

test("COM-2: a file named combat counts as no folder", () => {
  const cardsDir = folderOf({ "a.json": JSON.stringify(PLAIN), combat: "not a folder" });
  expect(newGame({ combat: true }, { cardsDir }).cost("Plain")).toBe(1);
});

test("COM-2: a combat card directly in the card folder makes it invalid, even for a level with combat", () => {
  const cardsDir = folderOf({ "a.json": JSON.stringify(spell("S", FREEZE)) });
  expect(() => newGame({ combat: true }, { cardsDir })).toThrow(CardError);
});

// By AURA-4, each Stat Update flips this minion's Attack between 0 and 1, so its Attack counts them.
const FLICKER = minion(
  "Flicker",
  [aura({ type: "stats", target: { stat: "attack", op: "<=", value: 0 }, attack: 1, health: 0 })],
  { attack: 0 },
);

// Flicker enters last, so it starts at 1. Each attack has two Stat Updates, which bring it back to 1: one in each death
// loop; or one on each side of a Death Phase (SEQ-2); or one for the swap (SEQ-6) and one in the first loop.
test.each([
  ["runs if the blows fall", ARMOR],
  ["is skipped if the attacker has died", { type: "destroy", target: "self" }],
  ["is skipped if the defender has died", { type: "destroy", target: "defender" }],
  ["is skipped if the defender is in a hand", { type: "swap", target: "defender", with: "inHand" }],
])("COM-7: the second death loop %s", (_, effect) => {
  const game = fight([minion("A", [attacking("on"), does(effect)])], [PLAIN, FLICKER]);
  game.give(1, "Plain");
  expect(section(game.command("attack #1 #2"), "Player 1")).toContain('board #3 "Flicker" 1/3');
});

test("COM-7: no blow falls on a hero that died in the first Phase, even if it is healed", () => {
  const slayer = minion("Slayer", [attacking("on"), does({ type: "dealDamage", target: "defender", amount: 30 })]);
  const healer = minion("Healer", [
    on({ action: "attack", timing: "on", subject: "friendly" }),
    does({ type: "destroy", target: "self" }),
    on("deathrattle"),
    does({ type: "fullHeal", target: "heroes" }),
  ]);
  const game = fight([slayer, healer], []);
  game.attack(1, "hero1");
  expect(game.log().slice(-2)).toEqual(["Triggered #2 deathrattle", "  Healed hero1 30"]);
  expect(game.status()).toBe("won");
});

test("COM-8: of two hits on a shielded redirector, only the second raises an event", () => {
  const text = [keyword("divineShield"), aura({ type: "damageRedirect" }), on("selfDamaged"), does(ARMOR)];
  const game = fight([minion("Guard", text)], []);
  game.damage(1, ["hero0", 1]);
  expect(game.log()).toEqual(["Shielded #1", "Damaged #1 1", "Triggered #1 selfDamaged", "  GainedArmor 0 1"]);
});

test("COM-9: during an attack, a trigger for another event has no defender", () => {
  const game = fight([minion("A", [attacking("on"), hitting("self"), on("selfDamaged"), hitting("defender")])], []);
  game.attack(1, "hero1");
  expect(game.log()).toEqual([
    "Attacked #1 hero1",
    "Triggered #1 on attack",
    "  Damaged #1 1",
    "  Triggered #1 selfDamaged",
    "Damaged hero1 1",
  ]);
});

test("COM-9: a defender that is swapped to its hand is still the defender, and takes no hit", () => {
  const swap = does({ type: "swap", target: "defender", with: "inHand" });
  const buff = does({ type: "buff", target: "defender", attack: 1, health: 1 });
  const game = fight([minion("A", [attacking("on"), swap, buff])], [PLAIN]);
  game.give(1, "Plain");
  game.attack(1, 2);
  expect(game.log().slice(2)).toEqual(["  Swapped #2 #3", '  Summoned #3 "Plain"', "  Buffed #2 1/1"]);
});

test("COM-11: Silence takes every keyword and trigger, but a later keyword counts", () => {
  const tested = [{ hasKeyword: "Beast" }, { hasTrigger: "deathrattle" }, { hasKeyword: "charge" }];
  const hush = spell(
    "Hush",
    { type: "silence", target: "allMinions" },
    { type: "giveKeyword", target: "allMinions", keyword: "taunt" },
    { type: "dealDamage", target: { or: tested }, amount: 2 },
    { type: "dealDamage", target: { hasKeyword: "taunt" }, amount: 1 },
  );
  const game = fight([minion("A", [keyword("Beast"), keyword("charge"), on("deathrattle"), does(ARMOR)])], [], [hush]);
  expect(section(game.command('play "Hush"'), "Player 0")).toEqual(['board #1 "A" 1/2 of 3 taunt silenced']);
});

test("a paused attack goes on after load, with its defender", () => {
  const discover = does({ type: "discover", filter: {} });
  const game = fight([minion("A", [attacking("on"), discover, hitting("defender")])], [PLAIN]);
  for (const line of ["attack #1 #2", "save", "undo", "attack #1 hero1", "load", "choose 1"]) game.command(line);
  expect(game.log().slice(2)).toEqual(["  Damaged #2 1", "Damaged #2 1", "Damaged #1 1"]);
});
