import fc from "fast-check";
import { expect, test } from "vitest";
import { newGame } from "../../engine-b/dist/index.js";
import { ARMOR, does, keyword, minion, on, power } from "./support.js";

const abilities = fc.constantFrom<unknown[]>(
  [keyword("Taunt")],
  [on("battlecry"), does(ARMOR)],
  [on("battlecry"), does(ARMOR), does(ARMOR)],
);
const pools = fc
  .array(fc.tuple(fc.array(abilities, { maxLength: 2 }), fc.nat()), { maxLength: 6 })
  .map((texts) =>
    texts.map(([parts, split], index) =>
      minion(`M${index}`, parts.flat(), { split: split % (parts.flat().length + 1) }),
    ),
  );

test("ASM-4: the bases offered are the pool minions on which some half of some donor succeeds", () => {
  fc.assert(
    fc.property(pools, (cards) => {
      const level = {
        stockCards: false,
        cards: [...cards, power("P", { type: "assemble", filter: {} })],
        players: [{ power: "P" }],
      };
      const game = newGame(level);
      const pool = cards.filter(({ text }) => text.length > 0).map(({ name }) => name);
      const succeeds = (base: string, donor: string) =>
        ["top", "bottom"].some((half) => !game.command(`assemble "${base}" "${donor}" ${half}`).includes("Error"));
      const bases = pool.filter((base) => pool.some((donor) => succeeds(base, donor)));
      game.power();
      expect(game.choice()?.options ?? []).toEqual(bases);
    }),
    { seed: 3, numRuns: 300 },
  );
});
