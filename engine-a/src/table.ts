// How cards are created and move between hands and play. Nothing here raises an event.
import { statUpdate } from "./auras.js";
import { type Card, keywordsOf, type MinionCard } from "./card.js";
import { createThing, isFull, removeThings, type Tile } from "./grid.js";
import { judge, thingsThatAre } from "./properties.js";
import { readRules } from "./rules.js";
import {
  type HandCard,
  log,
  MAX_HAND,
  MAX_ROW,
  type Minion,
  type Power,
  quote,
  type Side,
  type Source,
  type State,
  standing,
} from "./state.js";

/** CARD-5 has made sure that the names in effects and decks are registered. */
export function registered(state: State, name: string): Card {
  return state.cards.get(name) as Card;
}

/** A minion in a hand, with the figures of its definition. */
export function freshMinion(id: number, owner: Side, card: MinionCard): Minion {
  return {
    type: "minion",
    owner,
    zone: "hand",
    id,
    card,
    attack: card.attack,
    health: card.health,
    fullHealth: card.health,
    marked: false,
    bonus: { attack: 0, health: 0 },
    keywords: keywordsOf(card.text),
    asleep: false,
    attacks: 0,
    frozen: false,
    silenced: false,
    arrival: 0,
    body: undefined,
  };
}

export function newMinion(state: State, owner: Side, card: MinionCard): Minion {
  return freshMinion(state.nextId++, owner, card);
}

export function newPower(owner: Side, card: Card): Power {
  return { type: "power", owner, zone: "play", card };
}

/** FX-1: gives `undefined` if the card is burned. */
export function createInHand(state: State, owner: Side, card: Card, event: "Created" | "Drew"): HandCard | undefined {
  const { hand } = state.players[owner];
  if (hand.length >= MAX_HAND) {
    log(state, `Burned ${owner} ${quote(card.name)}`);
    return undefined;
  }
  const created: HandCard =
    card.type === "minion"
      ? newMinion(state, owner, card)
      : { type: "spell", owner, zone: "hand", id: state.nextId++, card };
  hand.push(created);
  log(state, `${event} ${owner} #${created.id} ${quote(card.name)}`);
  return created;
}

export function isRowFull(state: State, side: Side): boolean {
  return standing(state.players[side]).length >= MAX_ROW;
}

/** CMD-5. `enterPlay` takes a place past the end as the right end. */
export function placeOfSlot(state: State, side: Side, slot: number | undefined): number {
  return slot ?? state.players[side].row.length;
}

/** SEQ-6 without its Stat Update (COM-12). `place` is an index into the row with its markers. */
export function takePlace(state: State, minion: Minion, place: number, tile: Tile | undefined): void {
  state.players[minion.owner].row.splice(place, 0, minion);
  state.minions.push(minion);
  minion.zone = "play";
  minion.arrival = ++state.arrivals;
  minion.asleep = state.level.combat;
  if (tile && !isFull(state.grid)) {
    minion.body = createThing(state.grid, { kind: "MINION", label: `#${minion.id}`, facing: "right" }, tile);
  }
  log(state, `Summoned #${minion.id} ${quote(minion.card.name)}`);
}

/** SEQ-6 */
export function enterPlay(state: State, minion: Minion, place: number, tile: Tile | undefined): void {
  takePlace(state, minion, place, tile);
  statUpdate(state);
}

/** Takes a minion and its body out of play. It stays in its row as a marker. */
export function removeFromPlay(state: State, minion: Minion): void {
  state.minions = state.minions.filter((other) => other !== minion);
  minion.zone = "gone";
  if (minion.body) removeThings(state.grid, [minion.body]);
}

export function clearMarkers(state: State): void {
  for (const player of state.players) player.row = standing(player);
}

/** The minions in play whose bodies a step has taken off the grid. */
export function disembodied(state: State): Minion[] {
  return state.minions.filter(({ body }) => body && !state.grid.things.includes(body));
}

/** The tile of the oldest thing that is YOU. */
export function tileOfYou(state: State): Tile | undefined {
  return thingsThatAre(judge(state.grid, readRules(state.grid)), "YOU")[0]?.tile;
}

/** BODY-2 */
export function tileOfSource(state: State, source: Source): Tile | undefined {
  return source.type === "minion" ? source.body?.tile : tileOfYou(state);
}
