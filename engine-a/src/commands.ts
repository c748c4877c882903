// Checks a command against the game (CMD-13, errors 5 and 6; CMD-14), and gives the Task that carries it out.
import { dealDamage, drawOne, summon } from "./actions.js";
import { assemble, registerAssembled } from "./assemble.js";
import { attack, checkAttacker, checkDefender, checkVisible } from "./attack.js";
import type { Card, MinionCard } from "./card.js";
import * as detail from "./detail.js";
import { refuse } from "./errors.js";
import { createThing, hasTiles, isFull, type Tile, tileAt } from "./grid.js";
import type { Move } from "./parse.js";
import { type Cards, checkLot } from "./registry.js";
import { entities } from "./selectors.js";
import { destroyMinions, endTurn, plainly, playCard, runPower, simpleSequence } from "./sequence.js";
import { parseJson } from "./shape.js";
import { type Character, type HandCard, isCharacter, type Minion, type State, type Task } from "./state.js";
import { step } from "./step.js";
import { createInHand, isRowFull, newMinion, placeOfSlot } from "./table.js";
import type { CardToken, TargetToken } from "./tokens.js";

function firstMatch<Found extends HandCard>(cards: Found[], token: CardToken): Found | undefined {
  return cards.find(({ id, card }) => ("id" in token ? id === token.id : card.name === token.name));
}

function findTarget(state: State, token: TargetToken): Character {
  if ("hero" in token) return state.players[token.hero].hero;
  return firstMatch(state.minions, token) ?? refuse("no such target");
}

/** The TARGET of `play` or `power`. */
function findChosen(state: State, token: TargetToken): Character {
  const target = findTarget(state, token);
  checkVisible(state, target);
  return target;
}

function findMinion(state: State, token: TargetToken): Minion {
  const target = findTarget(state, token);
  return target.type === "minion" ? target : refuse("not a minion");
}

export function findCard(state: State, name: string): Card {
  return state.cards.get(name) ?? refuse("unknown card");
}

function findMinionCard(state: State, name: string): MinionCard {
  const card = findCard(state, name);
  return card.type === "minion" ? card : refuse("not a minion");
}

function findTile({ grid }: State, at: [number, number]): Tile {
  if (!hasTiles(grid)) refuse("no grid");
  return tileAt(grid, at) ?? refuse("off the grid");
}

function readLot(state: State, texts: string[]): Cards {
  try {
    const offers = texts.map((text, index) => {
      const path = detail.definedCard(index, texts.length);
      return { value: parseJson(text, path), path };
    });
    return checkLot(offers, state.cards, state.level.combat);
  } catch (cause) {
    return refuse("invalid card", cause as Error);
  }
}

/** CARD-6 */
function register(state: State, lot: Cards): void {
  for (const [name, card] of lot) {
    state.cards.set(name, card);
    state.assembled.delete(name);
  }
}

/** Throws `Refusal` before anything has changed. In each case, every check comes before the Task. */
export function accept(state: State, move: Move): Task {
  const player = state.players[state.active];
  switch (move.word) {
    case "step":
      if (!hasTiles(state.grid)) refuse("no grid");
      return step(state, move.direction);
    case "play": {
      const played = firstMatch(player.hand, move.card) ?? refuse("not in hand");
      const chosen = move.on && findChosen(state, move.on);
      if (played.type === "minion" && isRowFull(state, state.active)) refuse("board full");
      return playCard(state, played, chosen, move.slot);
    }
    case "end":
      return endTurn(state);
    case "power": {
      const chosen = move.on && findChosen(state, move.on);
      return runPower(state, player.power ?? refuse("no power"), chosen);
    }
    case "attack": {
      const attacker = findMinion(state, move.attacker);
      checkAttacker(state, attacker);
      const defender = findTarget(state, move.defender);
      checkDefender(state, defender);
      return attack(state, attacker, defender);
    }
    case "summon": {
      const card = findMinionCard(state, move.name);
      const tile = move.at && findTile(state, move.at);
      if (isRowFull(state, move.player)) refuse("board full");
      const minion = newMinion(state, move.player, card);
      return simpleSequence(state, summon(state, minion, placeOfSlot(state, move.player, move.slot), tile));
    }
    case "give": {
      const card = findCard(state, move.name);
      if (card.type === "power") refuse("not for a hand");
      return plainly(() => createInHand(state, move.player, card, "Created"));
    }
    case "draw":
      return simpleSequence(state, drawOne(state, move.player));
    case "damage": {
      const named = new Set(move.targets.map((token) => findTarget(state, token)));
      const characters = entities(state).filter(isCharacter);
      const targets = characters.filter((character) => named.has(character));
      return simpleSequence(state, dealDamage(state, targets, move.amount));
    }
    case "destroy": {
      const minions = move.targets.map((token) => findMinion(state, token));
      return destroyMinions(state, minions);
    }
    case "place": {
      const tile = findTile(state, move.at);
      if (isFull(state.grid)) refuse("grid full");
      return plainly(() => createThing(state.grid, move.thing, tile));
    }
    case "define": {
      const lot = readLot(state, move.lot);
      return plainly(() => register(state, lot));
    }
    case "assemble": {
      const result = assemble(findMinionCard(state, move.base), findMinionCard(state, move.donor), move.half);
      if (typeof result === "string") refuse(result);
      return plainly(() => registerAssembled(state, result));
    }
  }
}
