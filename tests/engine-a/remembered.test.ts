// What the engine remembers between frames (rows, readings, stacked runs) must never go stale.
import fc from "fast-check";
import { expect, test } from "vitest";
import { stockCards } from "../../engine-a/src/files.js";
import { positionFrame } from "../../engine-a/src/frame.js";
import { type Game, newGame } from "../../engine-a/src/index.js";
import { readLevel } from "../../engine-a/src/level.js";
import { Session } from "../../engine-a/src/session.js";

function gameAfter(level: object, script: string[]): Game {
  const game = newGame(level);
  game.frame();
  for (const line of script) game.command(line);
  return game;
}

/** The cells of each row of the frame's grid. */
function rows(game: Game): string[] {
  const [, grid] = game.frame().split(/\nGrid:\n|\nRules:/);
  return grid.split("\n").map((row) => row.trim().replace(/ +/g, " "));
}

test("OUT-2: both the row that a thing leaves and the one that it enters are printed anew", () => {
  const game = gameAfter({ grid: ["BABA IS YOU", "baba . .", ". . ."] }, ["down"]);
  expect(rows(game)).toEqual(["BABA IS YOU", ". . .", "baba . ."]);
});

test("OUT-2: a thing that only turns shows its new facing", () => {
  const game = gameAfter({ grid: ["BOX IS MOVE", "WALL IS STOP", "wall box wall"] }, ["wait"]);
  expect(rows(game)[2]).toBe("wall box:left wall");
});

test("OUT-2: a rule in one row shows and hides the facings in another", () => {
  const game = gameAfter({ grid: ["BOX IS .", "box . ."] }, ["place MOVE 2,0"]);
  expect(rows(game)[1]).toBe("box:right . .");
  game.command("undo");
  expect(rows(game)[1]).toBe("box . .");
});

test("OUT-2: the youngest thing is gone from its row once it is destroyed", () => {
  const game = gameAfter({ grid: [".", "."], minions: [{ card: "Wisp", at: [0, 1] }] }, ["destroy #1"]);
  expect(rows(game)).toEqual([".", "."]);
});

test.each([
  ["KEY 0,0", "KEY ON ROCK IS YOU"],
  ["KEY 2,0", "BOX ON KEY IS YOU"],
  ["NOT 3,0", undefined],
  ["WIN 4,0", "BOX ON ROCK IS WIN"],
])("GRID-4: placing %s changes the rule", (placed, rule) => {
  const game = gameAfter({ grid: ["BOX ON ROCK IS YOU"] }, [`place ${placed}`]);
  expect(game.frame().match(/Rules:\n {2}(.*)/)?.[1]).toBe(rule);
});

test("ORIG-6: runs with the same words in other stacks have their own rules", () => {
  const game = gameAfter({ gridRules: "original", grid: ["BOX+KEY IS ROCK", ". . .", "BOX KEY+IS ROCK"] }, []);
  expect(game.rules()).toEqual(["BOX IS ROCK", "KEY IS ROCK"]);
  game.command("place WIN 2,2");
  expect(game.rules()).toEqual(["BOX IS ROCK", "BOX IS WIN", "KEY IS ROCK"]);
});

test.each(["spellgrid", "original"])(
  "OUT-2: with %s rules, a frame is the same whatever was printed before",
  (gridRules) => {
    const level = {
      gridRules,
      grid: ["BABA IS YOU . .", ". baba box . rock", "BOX ON ROCK IS MOVE", ". . . . .", "ROCK IS . . ."],
    };
    const thing = fc.constantFrom("box:up", "rock", "BOX", "IS", "NOT", "MOVE", "SHIFT", "SINK", "KEY");
    const place = fc.tuple(thing, fc.nat(4), fc.nat(4)).map(([name, x, y]) => `place ${name} ${x},${y}`);
    const line = fc.oneof(place, fc.constantFrom("up", "down", "left", "right", "wait", "undo"));
    const property = fc.property(fc.array(line, { minLength: 25, maxLength: 25 }), (script) => {
      const game = newGame(level);
      const history: string[] = [];
      for (const text of script) {
        game.command(text);
        if (text === "undo") history.pop();
        else history.push(text);
        // A session prints nothing, so this one has no earlier frame to go by.
        const fresh = new Session(readLevel(level, stockCards(undefined)));
        for (const earlier of history) fresh.runLine(earlier);
        expect(game.frame().split("\nLog:")[0]).toBe(positionFrame(fresh.state).split("\nLog:")[0]);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 20 });
  },
);

test("OUT-3: the lines of players and cards are the same whatever was printed before", () => {
  const level = {
    combat: true,
    minions: [{ card: "Sunwalker" }, { card: "Harvest Golem", player: 1 }],
    players: [{ armor: 9, deck: ["Wisp"], hand: ["Frost Nova", "Silence", "Wisp"] }, { armor: 9 }],
  };
  const line = fc.constantFrom(
    ...["end", "undo", "draw 0", "damage 1 hero1", "damage 1 #1", "attack #1 hero1", "attack #2 #1"],
    ...['play "Frost Nova"', 'play "Silence" on #1', 'play "Wisp"', 'give 0 "Wisp"', 'give 0 "Fireball"'],
  );
  const property = fc.property(fc.array(line, { minLength: 20, maxLength: 20 }), (script) => {
    const game = newGame(level);
    script.forEach((text, place) => {
      game.command(text);
      const fresh = new Session(readLevel(level, stockCards(undefined)));
      for (const earlier of script.slice(0, place + 1)) fresh.runLine(earlier);
      expect(game.frame()).toBe(positionFrame(fresh.state));
    });
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});
