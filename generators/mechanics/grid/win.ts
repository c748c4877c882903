import type { Draft } from "../../draft/draft.js";
import { CORE_GRID } from "../../groups.js";
import { IN_A_STEP, type Mechanic } from "../../mechanic.js";
import { DIRECTIONS } from "../../model.js";
import { STOP } from "../selectors/switches.js";
import { trap } from "./hazard-death.js";

export const win: Mechanic = {
  name: "win",
  groups: CORE_GRID,
  needs: ["you"],
  words: ["WIN"],
  // It gets about one try a game, on a board that the script has wrecked.
  share: 1.8,

  // The rule stands from the start, but its objects come late, or where the win can be taken back.
  prepare: ({ board }) => board.reserveFor("WIN"),

  move(draft) {
    if (!draft.on("history")) return;
    draft.save();
    stepToWin(draft);
    draft.load();
  },

  finale(draft) {
    stepToWin(draft);
    draft.aside(draft.random.pick(["wait", "left", "undo", "place rock 0,0", "up 1"]));
  },

  fired: (moment) => moment.isStep && moment.frame.status === "won" && moment.frame.players.value[1].health > 0,
  during: IN_A_STEP,
  excludes: { "hero-death": "a hero's death ends the game before the win check" },
  errors: ["game over"],
};

/** The winning tile has company, or its sentence is about to change, so that the step's other stages decide the win. */
function stepToWin(draft: Draft): void {
  const { board, random, table, cards, text } = draft;
  const direction = random.pick(DIRECTIONS);
  const meetsDeath = draft.on("hazard-death") && draft.on("damage") && random.chance(0.45);
  const spelled = !meetsDeath && draft.on("sink") && random.chance(draft.on("spawn-text") ? 0.85 : 0.6);
  const goal = spelled ? board.reserve() : board.objectThatIs("WIN").toUpperCase();
  if (spelled) {
    const tiles = board.line(3, random.pick(["right", "down"] as const));
    const words = [goal, "IS", "WIN"];
    const lost = random.int(0, tiles.length - 1);
    for (const [i, tile] of tiles.entries()) board.put(words[i], tile);
    board.put(board.objectThatIs("SINK"), tiles[lost]);
    if (draft.on("spawn-text") && random.chance(0.85)) {
      const scribe = cards.make("minion", text.block("deathrattle", [{ type: "spawnText", word: words[lost] }]));
      table.summon(scribe, undefined, { at: tiles[lost], trapped: true });
    }
  } else if (meetsDeath) {
    // The step's Sequence may end the game, stop, or change the board before the win check.
    const blow = {
      type: "dealDamage",
      target: random.pick(["enemyHero", "allOtherCharacters", "allOtherCharacters"]),
      amount: 999,
    };
    const others = [...text.medley({ trigger: "deathrattle", depth: 0 }, 4), ...(draft.on("switch") ? [STOP] : [])];
    trap(draft, random.chance(0.55) ? [blow, blow] : others);
  }
  const you = board.objectThatIs("YOU");
  const won = [goal.toLowerCase(), ...(random.chance(0.3) ? [board.object()] : [])];
  // Standing on it already, a YOU thing pushes no word out of place.
  const stays = random.chance(0.5);
  board.putInLine(stays ? [[you, ...won]] : [[you], won], direction);
  draft.step(random.pick([0, 0.15, 0.5]), direction, stays);
}
