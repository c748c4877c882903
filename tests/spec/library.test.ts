import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ENGINE_NAMES, ROOT } from "../support/cli.js";

describe.each(ENGINE_NAMES)("the library of engine-%s", async (side) => {
  const { newGame, AssembleError, CardError, LevelError } = await import(join(ROOT, `engine-${side}/dist/index.js`));

  test("plays a card, and gives the log as lines and as a tree", () => {
    const game = newGame({ minions: [{ card: "Harvest Golem" }], players: [{ hand: ["Fireball"] }] });
    game.play("Fireball", { on: 1 });
    expect(game.log().slice(-2)).toEqual(["Triggered #1 deathrattle", '  Summoned #3 "Damaged Golem"']);
    expect(game.logTree().at(-1)).toEqual({
      event: "Triggered #1 deathrattle",
      children: [{ event: 'Summoned #3 "Damaged Golem"', children: [] }],
    });
  });

  test("registers and assembles cards", () => {
    const game = newGame();
    game.registerCards([{ name: "Newt", type: "spell", cost: 7, split: 0, text: [] }]);
    expect([game.cost("Newt"), game.assemble("Leper Gnome", "Loot Hoarder", "bottom")]).toEqual([
      7,
      "Leper Gnome (Assembled)",
    ]);
    expect(() => game.assemble("Wisp", "Wisp", "top")).toThrow(AssembleError);
    expect(() => game.registerCards([{}])).toThrow(CardError);
    expect(() => newGame({ seed: 0 })).toThrow(LevelError);
  });

  test("never pauses with a chooser, and does not ask again on undo", () => {
    const game = newGame({ players: [{ hand: ["Fleshshape"] }] });
    const asked = [];
    game.setChooser((kind, options) => options[asked.push(kind) && 0]);
    game.play("Fleshshape");
    game.end();
    game.undo();
    expect([asked, game.choice()]).toEqual([["base", "donor", "half"], undefined]);
  });

  test("steps, places, and lists the rules", () => {
    const game = newGame({ grid: ["BABA IS YOU .", "baba . . .", "BABA IS NOT ."] });
    game.step("right");
    game.place("YOU", [3, 2]);
    expect([game.rules(), game.activeRules()]).toEqual([
      ["BABA IS NOT YOU", "BABA IS YOU (cancelled)"],
      ["BABA IS NOT YOU"],
    ]);
    expect(() => game.place("rock", [4, 0])).toThrow(expect.objectContaining({ code: "off the grid" }));
  });
});
