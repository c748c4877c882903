import { expect, test } from "vitest";
import { newGame } from "../../engine-b/dist/index.js";
import { GridModel } from "./grid-model.js";
import { randomGrid } from "./random-grid.js";
import { does, minion, on, section, spell } from "./support.js";

test.each([0, 30, 60, 90])("random grids from seed %i on step as the spec's plain model does", (first) => {
  for (let seed = first + 1; seed <= first + 30; seed++) {
    const { setup, script } = randomGrid(seed, 6);
    const model = new GridModel(setup.grid, setup.gridRules === "original");
    const game = newGame(setup);
    for (const [at, line] of script.entries()) {
      if (model.status !== "playing") break;
      model.step(line);
      const grid = section(game.command(line), "Grid:");
      expect({ grid, rules: game.rules(), log: game.log(), status: game.status() }, `seed ${seed}, step ${at}`).toEqual(
        {
          ...model.print(),
          log: model.log,
          status: model.status,
        },
      );
    }
  }
});

/** Short rows are filled with empty tiles. */
function gameOf(rows: string[], level: object = {}) {
  const cells = rows.map((row) => row.split(" "));
  const width = Math.max(...cells.map((row) => row.length));
  const grid = cells.map((row) => [...row, ...Array(width - row.length).fill(".")].join(" "));
  return newGame({ stockCards: false, grid, ...level });
}

const ORIGINAL = { gridRules: "original" };

test("ORIG-4: a body that breaks in a pass dies, though an older minion is converted in between", () => {
  const rows = ["MINION IS YOU AND WEAK", ".", "MINION ON ROCK IS KEY", ". rock"];
  const minions = [[2, 3], [0, 3], undefined].map((at) => ({ card: "A", at }));
  const game = gameOf(rows, { ...ORIGINAL, cards: [minion("A")], minions });
  game.step("left");
  expect(game.log()).toEqual(["Broke #2 0,3", "Converted #1 1,3 to key", "Destroyed #2", "DeathPhase 1"]);
});

test("BODY-2: a spell's tile is that of the oldest thing whose conditions make it YOU", () => {
  const cards = [spell("S", { type: "spawnText", word: "LONELY" })];
  const game = gameOf(["BABA ON ROCK IS YOU", "baba baba+rock"], { cards, players: [{ hand: ["S"] }] });
  game.play("S");
  expect(game.log()).toContain("Spawned LONELY 1,1");
});

test.each([
  [["LONELY DEATHRATTLE IS DOUBLE"], 1],
  [["DEATHRATTLE IS DOUBLE", "LONELY DEATHRATTLE IS NOT DOUBLE"], 2],
])("GRID-7: with %j a Deathrattle runs %i times", (rows, times) => {
  const cards = [minion("A", [on("deathrattle"), does({ type: "gainArmor", amount: 1 })])];
  const game = gameOf(rows, { cards, minions: [{ card: "A" }] });
  game.destroy([1]);
  expect(game.log().filter((line) => line.startsWith("Triggered"))).toHaveLength(times);
});

test("STEP-11: a rider gets at most 16 rounds", () => {
  const game = gameOf([`${"floor+".repeat(17)}rock${" .".repeat(18)}`, "FLOOR IS SHIFT"]);
  expect(section(game.command("wait"), "Grid:")[0].split(" ")[16]).toMatch(/\+rock$/);
});

test.each([
  [8, ["BABA IS WIN", "BABA IS YOU"]],
  [9, ["BABA IS YOU"]],
])("ORIG-6: a run with %i stacks of two words gives %j", (stacks, rules) => {
  const row = `BABA IS WIN+YOU${" ON+IS".repeat(stacks - 1)}`;
  expect(gameOf([row], ORIGINAL).rules()).toEqual(rules);
});

test("GRID-2: the drops of a shift's victims stop at the limit of things", () => {
  const rows = ["BABA IS YOU AND WEAK", "BABA HAS KEY AND LOVE", `baba ${Array(8181).fill("rock").join("+")}`];
  const game = gameOf(rows, ORIGINAL);
  game.step("left");
  expect(game.log()).toEqual(["Broke baba 0,2", "Dropped key 0,2"]);
});
