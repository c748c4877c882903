import fc from "fast-check";
import { expect, test } from "vitest";
import { stockCards } from "../../engine-a/src/files.js";
import { positionFrame } from "../../engine-a/src/frame.js";
import { keyOf } from "../../engine-a/src/keys.js";
import { readLevel } from "../../engine-a/src/level.js";
import { Session } from "../../engine-a/src/session.js";
import { minion } from "./support.js";

const level = readLevel(
  {
    combat: true,
    grid: ["BABA IS YOU . .", ". baba . floor .", "MINION IS PUSH . .", "FLOOR IS SHIFT . ."],
    minions: [
      { card: "Harvest Golem", at: [2, 1] },
      { card: "Sunwalker", player: 1 },
    ],
    players: [
      { armor: 999, deck: ["Wisp", "Jeweled Scarab"] },
      { armor: 999, hand: ["Frost Nova", "Silence"] },
    ],
  },
  stockCards(undefined),
);

const line = fc.constantFrom(
  ...["up", "down", "left", "right", "end", "draw 0", "choose 1", "undo", "undo", "save", "load"],
  ...['give 0 "Jeweled Scarab"', 'play "Jeweled Scarab"', 'play "Frost Nova"', 'play "Silence" on #1'],
  ...["attack #1 #2", "attack #2 hero0", "damage 1 #1", 'summon 0 "Wisp" at 4,1', "place rock 0,1"],
  `define ${JSON.stringify(minion("Wisp"))}`,
  'assemble "Harvest Golem" "Jeweled Scarab" top',
);

function position(session: Session) {
  return [positionFrame(session.state).split("\nLog:")[0], keyOf(session)];
}

function freshlyPlayed(history: string[]) {
  const session = new Session(level);
  for (const text of history) session.runLine(text);
  return session;
}

test("CMD-10: after any undos and loads, the state is what the history gives from the level", () => {
  const property = fc.property(fc.array(line, { minLength: 150, maxLength: 200 }), (script) => {
    const session = new Session(level);
    let history: string[] = [];
    let saved: string[] = [];
    for (const text of script) {
      if (session.runLine(text)?.refusal) continue;
      if (text === "undo") history = history.slice(0, -1);
      else if (text === "save") saved = history;
      else if (text === "load") history = saved;
      else history = [...history, text];
      if (text === "undo" || text === "load") expect(position(session)).toEqual(position(freshlyPlayed(history)));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});

test("CMD-10: undo goes back past every checkpoint, to the level", () => {
  const session = freshlyPlayed(Array(200).fill("damage 1 hero0"));
  for (let left = 199; left >= 0; left--) {
    session.runLine("undo");
    expect(session.state.players[0].hero.armor).toBe(999 - left);
  }
  expect(session.runLine("undo")?.refusal?.code).toBe("nothing to undo");
});
