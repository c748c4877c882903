// The position that a level starts in.
import { newGrid, tileAt } from "./grid.js";
import type { Level, LevelPlayer } from "./level.js";
import { clearLog, FULL_HERO_HEALTH, newProgress, type Player, SIDES, type Side, type State } from "./state.js";
import { createInHand, enterPlay, newMinion, newPower, placeOfSlot } from "./table.js";

function newPlayer({ health, armor, deck, power }: LevelPlayer, owner: Side): Player {
  return {
    hero: { type: "hero", owner, zone: "play", health, fullHealth: FULL_HERO_HEALTH, armor, dead: false },
    deck: [...deck],
    hand: [],
    row: [],
    fatigue: 0,
    power: power && newPower(owner, power),
  };
}

/** LVL-4, LVL-5 */
export function startState(level: Level): State {
  const state: State = {
    level,
    cards: new Map(level.cards),
    assembled: new Set(),
    grid: newGrid(level.cells, level.originalGrid),
    players: [newPlayer(level.players[0], 0), newPlayer(level.players[1], 1)],
    minions: [],
    active: 0,
    status: "playing",
    random: level.seed,
    nextId: 1,
    arrivals: 0,
    snapshot: { multipliers: [], redirects: [] },
    sequence: newProgress(0),
    paused: undefined,
    log: [],
    stopped: undefined,
  };
  for (const { card, player, health, slot, at } of level.minions) {
    const minion = newMinion(state, player, card);
    minion.health = health;
    enterPlay(state, minion, placeOfSlot(state, player, slot), at && tileAt(state.grid, at));
    minion.asleep = false; // COM-4
  }
  for (const side of SIDES) {
    for (const card of level.players[side].hand) createInHand(state, side, card, "Created");
  }
  clearLog(state);
  return state;
}
