import type { CardFolder } from "../card-folder.js";
import { compileCards } from "../cards/compile-card.js";
import type { Definition } from "../cards/definition.js";
import { CardType } from "../cards/ops.js";
import { moveToLot, NO_CARDS, registered, registerOrThrow } from "../cards/registry.js";
import { Tile } from "../grid/layout.js";
import { isGridFull, thingsChanged } from "../grid/things.js";
import { tileAt } from "../grid/words.js";
import { statUpdate } from "../machine/auras.js";
import { setChoice } from "../machine/stack.js";
import { enterPlay } from "../machine/summoning.js";
import { Limit, Reg, State } from "../state/layout.js";
import { clearLog } from "../state/log.js";
import { columns, useSetup } from "../state/memory.js";
import { addToHand, clearTable, isRowFull, newCard, setPower } from "../state/table.js";
import { Cause } from "./causes.js";
import { fault, type Key } from "./faults.js";
import {
  booleanOr,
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

const { armor, deckSize, health, reg, states } = columns;

const LEVEL_FIELDS = [
  "grid",
  "stockCards",
  "cards",
  "minions",
  "players",
  "chooser",
  "assemble",
  "combat",
  "gridRules",
  "seed",
  "name",
  "$schema",
];
const MINION_FIELDS = ["card", "player", "health", "slot", "at"];
const PLAYER_FIELDS = ["health", "armor", "hand", "deck", "power"];
const ASKS = table({ ask: true, random: false });
const DRAFTED = table({ open: false, drafted: true });
const ORIGINAL = table({ spellgrid: false, original: true });

function namedCard(holder: Holder, key: Key, types: CardType): Definition {
  const card = registered.get(string(holder, key));
  if (!card) throw fault(holder, key, Cause.UnknownCard);
  if ((card.type & types) === 0) throw fault(holder, key, Cause.WrongType);
  return card;
}

/** LVL-3, COM-2 */
function readCards(level: Fields, folder: CardFolder, combat: boolean): void {
  if (!booleanOr(level, "stockCards", true)) moveToLot(NO_CARDS);
  else moveToLot(combat ? folder.withCombatCards(level) : folder.stockCards());
  if (level.cards !== undefined) registerOrThrow(compileCards(list(level, "cards", 0, 1000)), combat);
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
    states[minion] &= ~State.Asleep;
    statUpdate();
  }
}

/** LVL-5. Fills the empty deck. */
function readPlayer(players: readonly unknown[], player: number, deck: string[]): void {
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
}

/** Checks a level and puts its start position in memory, in one walk. Throws Invalid, and then leaves no position. */
export function loadLevel(value: unknown, folder: CardFolder): void {
  const level = only(object([value], 0), LEVEL_FIELDS);
  if (level.name !== undefined) string(level, "name");
  clearTable();
  thingsChanged();
  setChoice(undefined);
  reg[Reg.Random] = wholeOr(level, "seed", 1, 2147483646, 1);
  const combat = booleanOr(level, "combat", false);
  readCards(level, folder, combat);
  const rows = level.grid === undefined ? undefined : list(level, "grid", 1, Limit.Side);
  const width = rows ? readGrid(rows) : 0;
  const height = rows ? rows.length : 0;
  const decks: string[][] = [[], []];
  useSetup({
    width,
    height,
    decks,
    asks: oneOfOr(level, "chooser", ASKS, true),
    drafted: oneOfOr(level, "assemble", DRAFTED, false),
    combat,
    original: oneOfOr(level, "gridRules", ORIGINAL, false),
  });
  readMinions(listOrEmpty(level, "minions", 2 * Limit.Row), width, height);
  const players = listOrEmpty(level, "players", 2);
  for (let player = 0; player < players.length; player++) readPlayer(players, player, decks[player]);
  clearLog();
}
