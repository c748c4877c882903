import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { newGame } from "../../engine-b/dist/index.js";
import { randomCase } from "./random-case.js";
import { batch } from "./support.js";

const seeds = fc.integer({ min: 1, max: 1000 });
const isTravel = (line: string) => ["undo", "save", "load"].includes(line);
const position = (frame: string) => frame.slice(frame.indexOf("Status: "), frame.indexOf("\nLog:"));

/** A new instance of every module, and so of the engine's memory. */
async function freshEngine() {
  vi.resetModules();
  const { newGame } = await import("../../engine-b/dist/index.js");
  const { restore, takeSnapshot } = await import("../../engine-b/dist/state/snapshot.js");
  return { newGame, restore, takeSnapshot };
}

test("a snapshot restored into a fresh engine plays on as the original does, paused too", async () => {
  const [original, fresh] = [await freshEngine(), await freshEngine()];
  expect(fresh.restore).not.toBe(original.restore);
  let paused = 0;
  fc.assert(
    fc.property(seeds, fc.integer({ min: 10, max: 20 }), (seed, cut) => {
      const { setup, script } = randomCase(seed);
      const lines = script.filter((line) => !isTravel(line) && !line.startsWith("choose"));
      const game = original.newGame({ ...setup, chooser: "ask" });
      for (const line of lines.slice(0, cut)) game.command(line);
      if (game.choice()) paused++;
      const copy = fresh.newGame({ stockCards: false });
      fresh.restore(original.takeSnapshot());
      for (const line of lines.slice(cut).flatMap((line) => [line, "choose 1"])) {
        expect(copy.command(line)).toBe(game.command(line));
      }
    }),
    { seed: 1, numRuns: 100 },
  );
  expect(paused).toBeGreaterThan(10);
});

test("undo walks back through every position of a long script", () => {
  fc.assert(
    fc.property(seeds, (seed) => {
      const { setup, script } = randomCase(seed, 300);
      const game = newGame(setup);
      const positions = [position(game.frame())];
      for (const line of script.filter((line) => !isTravel(line))) {
        if (game.command(line).includes("\nStatus: ")) positions.push(position(game.frame()));
      }
      for (const expected of positions.reverse().slice(1)) expect(position(game.command("undo"))).toBe(expected);
      expect(game.command("undo")).toBe("> undo\nError: nothing to undo");
    }),
    { seed: 2, numRuns: 20 },
  );
});

test("games that take turns in one process print what batch prints for each", () => {
  const cases = Array.from({ length: 20 }, (_, index) => randomCase(index + 1));
  const games = cases.map(({ setup }) => newGame(setup));
  const frames = games.map((game) => [game.frame()]);
  for (let line = 0; line < 30; line++) {
    for (const [index, game] of games.entries()) frames[index].push(game.command(cases[index].script[line]));
  }
  expect(frames).toEqual(batch(cases).map((reply) => reply.frames));
});
