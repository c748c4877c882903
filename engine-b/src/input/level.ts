import { compileCards } from "../cards/compile-card.js";
import type { Definition } from "../cards/definition.js";
import { CardType } from "../cards/ops.js";
import { type Lot, moveToLot, NO_CARDS, registered, registerOrThrow } from "../cards/registry.js";
import { Tile } from "../grid/layout.js";
import { isGridFull, thingsChanged } from "../grid/things.js";
import { tileAt } from "../grid/words.js";
import { setChoice } from "../machine/stack.js";
import { enterPlay } from "../machine/summoning.js";
import { Limit, Reg } from "../state/layout.js";
import { clearLog } from "../state/log.js";
import { columns, useSetup } from "../state/memory.js";
import { addToHand, clearTable, isRowFull, newCard, setPower } from "../state/table.js";
import { Cause } from "./causes.js";
import { fault, type Key } from "./faults.js";
import {
  type Fields,
  type Holder,
  list,
  listOrEmpty,
  object,
  oneOfOr,
  only,
  string,
  table,
  whole,
  wholeOr,
} from "./fields.js";
import { readGrid } from "./level-grid.js";

const { armor, deckSize, health, reg } = columns;

const LEVEL_FIELDS = [
  "grid",
  "stockCards",
  "cards",
  "minions",
  "players",
  "chooser",
  "assemble",
  "seed",
  "name",
  "$schema",
];
const MINION_FIELDS = ["card", "player", "health", "slot", "at"];
const PLAYER_FIELDS = ["health", "armor", "hand", "deck", "power"];
const ASKS = table({ ask: true, random: false });
const DRAFTED = table({ open: false, drafted: true });

function namedCard(holder: Holder, key: Key, types: CardType): Definition {
  const card = registered.get(string(holder, key));
  if (!card) throw fault(holder, key, Cause.UnknownCard);
  if ((card.type & types) === 0) throw fault(holder, key, Cause.WrongType);
  return card;
}

/** LVL-3 */
function readCards(level: Fields, stockCards: () => Lot): void {
  const { stockCards: withStock = true } = level;
  if (typeof withStock !== "boolean") throw fault(level, "stockCards", Cause.NotBoolean);
  moveToLot(withStock ? stockCards() : NO_CARDS);
  if (level.cards !== undefined) registerOrThrow(compileCards(list(level, "cards", 0, 1000)));
}

function bodyTile(minion: Fields, width: number, height: number): number {
  if (minion.at === undefined) return Tile.None;
  const at = list(minion, "at", 2, 2);
  if (width === 0) throw fault(minion, "at", Cause.NoGrid);
  if (isGridFull()) throw fault(minion, "at", Cause.TooManyThings);
  return tileAt(whole(at, 0, 0, width - 1), whole(at, 1, 0, height - 1));
}

/** LVL-4 */
function readMinions(minions: readonly unknown[], width: number, height: number): void {
  for (let index = 0; index < minions.length; index++) {
    const fields = only(object(minions, index), MINION_FIELDS);
    const card = namedCard(fields, "card", CardType.Minion);
    const player = wholeOr(fields, "player", 0, 1, 0);
    if (isRowFull(player)) throw fault(minions, index, Cause.RowFull);
    const minion = newCard(card, player);
    health[minion] = wholeOr(fields, "health", 1, card.health, card.health);
    enterPlay(minion, wholeOr(fields, "slot", 0, Limit.Figure, Limit.Figure), bodyTile(fields, width, height));
  }
}

/** LVL-5. Returns the deck. */
function readPlayer(players: readonly unknown[], player: number): string[] {
  const deck: string[] = [];
  if (player >= players.length) return deck;
  const fields = only(object(players, player), PLAYER_FIELDS);
  health[player] = wholeOr(fields, "health", 1, Limit.HeroHealth, Limit.HeroHealth);
  armor[player] = wholeOr(fields, "armor", 0, Limit.Figure, 0);
  const hand = listOrEmpty(fields, "hand", Limit.Hand);
  for (let index = 0; index < hand.length; index++)
    addToHand(newCard(namedCard(hand, index, CardType.ForHand), player));
  const names = listOrEmpty(fields, "deck", 100);
  for (let index = 0; index < names.length; index++) deck.push(namedCard(names, index, CardType.ForHand).name);
  deckSize[player] = deck.length;
  if (fields.power !== undefined) setPower(player, namedCard(fields, "power", CardType.Power));
  return deck;
}

/** Checks a level and puts its start position in memory, in one walk. Throws Invalid, and then leaves no position. */
export function loadLevel(value: unknown, stockCards: () => Lot): void {
  const level = only(object([value], 0), LEVEL_FIELDS);
  if (level.name !== undefined) string(level, "name");
  clearTable();
  thingsChanged();
  setChoice(undefined);
  reg[Reg.Random] = wholeOr(level, "seed", 1, 2147483646, 1);
  readCards(level, stockCards);
  const rows = level.grid === undefined ? undefined : list(level, "grid", 1, Limit.Side);
  const width = rows ? readGrid(rows) : 0;
  const height = rows ? rows.length : 0;
  readMinions(listOrEmpty(level, "minions", 2 * Limit.Row), width, height);
  const players = listOrEmpty(level, "players", 2);
  useSetup({
    width,
    height,
    decks: [readPlayer(players, 0), readPlayer(players, 1)],
    asks: oneOfOr(level, "chooser", ASKS, true),
    drafted: oneOfOr(level, "assemble", DRAFTED, false),
  });
  clearLog();
}
