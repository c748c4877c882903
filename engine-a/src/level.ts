// Checks a level (LVL-1 to LVL-5) and fills in its defaults. Play never changes a `Level`.
import type { Card, MinionCard } from "./card.js";
import * as detail from "./detail.js";
import { Invalid } from "./errors.js";
import { MAX_THINGS } from "./grid.js";
import { type Cards, checkLot, checkNamed, FOR_A_HAND, type Stock } from "./registry.js";
import { anyString, anything, asInteger, fields, listOf, oneOf, whole, withoutSchema } from "./shape.js";
import { FULL_HERO_HEALTH, MAX_HAND, MAX_ROW, SIDES, type Side } from "./state.js";
import { type Form, parseThing } from "./words.js";

interface MinionJson {
  card: string;
  player?: Side;
  health?: number;
  slot?: number;
  at?: [number, number];
}

interface PlayerJson {
  health?: number;
  armor?: number;
  hand?: string[];
  deck?: string[];
  power?: string;
}

interface LevelJson {
  grid?: string[];
  stockCards?: boolean;
  cards?: unknown[];
  minions?: MinionJson[];
  players?: PlayerJson[];
  chooser?: "ask" | "random";
  assemble?: "open" | "drafted";
  combat?: boolean;
  gridRules?: "spellgrid" | "original";
  seed?: number;
}

export interface LevelMinion {
  card: MinionCard;
  player: Side;
  health: number;
  slot: number | undefined;
  at: [number, number] | undefined;
}

export interface LevelPlayer {
  health: number;
  armor: number;
  hand: Card[];
  deck: string[];
  power: Card | undefined;
}

export interface Level {
  /** The things of each cell, as `cells[y][x]`. With no grid there are no rows. */
  cells: Form[][][];
  cards: Cards;
  minions: LevelMinion[];
  players: LevelPlayer[];
  randomChooser: boolean;
  drafted: boolean;
  combat: boolean;
  originalGrid: boolean;
  seed: number;
}

const minionShape = fields(
  { card: anyString },
  { player: whole(0, 1), health: whole(1, 999), slot: whole(0, 999), at: listOf(whole(0, 63), 2, 2) },
);

const playerShape = fields(
  {},
  {
    health: whole(1, FULL_HERO_HEALTH),
    armor: whole(0, 999),
    hand: listOf(anyString, 0, MAX_HAND),
    deck: listOf(anyString, 0, 100),
    power: anyString,
  },
);

const levelShape = fields(
  {},
  {
    name: anyString,
    grid: listOf(anyString, 1, 64),
    stockCards: oneOf([true, false]),
    cards: listOf(anything, 0, 1000),
    minions: listOf(minionShape, 0, 2 * MAX_ROW),
    players: listOf(playerShape, 0, 2),
    chooser: oneOf(["ask", "random"]),
    assemble: oneOf(["open", "drafted"]),
    combat: oneOf([true, false]),
    gridRules: oneOf(["spellgrid", "original"]),
    seed: whole(1, 2147483646),
  },
);

function readCell(cell: string, x: number, y: number): Form[] {
  if (cell === ".") return [];
  const single = parseThing(cell);
  if (single) return [single];
  return cell.split("+").map((text) => {
    const form = parseThing(text);
    if (!form) throw new Invalid(detail.unknownThing(x, y, text));
    return form;
  });
}

/** LVL-2 */
function readCells(grid: string[]): Form[][][] {
  const rows = grid.map((row) => row.match(/[^ \t]+/g) ?? []);
  return rows.map((row, y) => {
    if (row.length < 1 || row.length > 64) throw new Invalid(detail.badWidth(y, row.length));
    if (row.length !== rows[0].length) throw new Invalid(detail.ragged(y, row.length, rows[0].length));
    return row.map((cell, x) => readCell(cell, x, y));
  });
}

function countThings(cells: Form[][][]): number {
  let count = 0;
  for (const row of cells) for (const cell of row) count += cell.length;
  return count;
}

/** LVL-4 */
function readMinion(json: MinionJson, index: number, cards: Cards, cells: Form[][][]): LevelMinion {
  const card = checkNamed(cards.get(json.card), json.card, ["minion"], detail.minionCard(index)) as MinionCard;
  const { player = 0, health = card.health, slot, at } = json;
  if (health > card.health) throw new Invalid(detail.healthAboveCard(index, card.health));
  if (at && !cells[at[1]]?.[at[0]]) throw new Invalid(detail.offTheGrid(index));
  return { card, player: asInteger(player) as Side, health: asInteger(health), slot, at };
}

/** LVL-5 */
function readPlayer(json: PlayerJson, side: Side, cards: Cards): LevelPlayer {
  const { health = FULL_HERO_HEALTH, armor = 0, hand = [], deck = [], power } = json;
  const forAHand = (name: string, path: string): Card => checkNamed(cards.get(name), name, FOR_A_HAND, path);
  return {
    health: asInteger(health),
    armor: asInteger(armor),
    hand: hand.map((name, index) => forAHand(name, detail.handCard(side, index))),
    deck: deck.map((name, index) => forAHand(name, detail.deckCard(side, index)).name),
    power: power === undefined ? undefined : checkNamed(cards.get(power), power, ["power"], detail.powerCard(side)),
  };
}

/** Throws `Invalid`. `stock` is called only if the level uses the stock cards. */
export function readLevel(value: unknown, stock: Stock): Level {
  const json: LevelJson = withoutSchema(value, detail.TOP);
  levelShape(json, detail.TOP);

  const combat = json.combat ?? false;
  const cells = readCells(json.grid ?? []);
  const registered: Cards = json.stockCards === false ? new Map() : stock(combat);
  const offers = (json.cards ?? []).map((card, index) => ({ value: card, path: detail.levelCard(index) }));
  const cards = new Map(registered);
  for (const [name, card] of checkLot(offers, registered, combat)) cards.set(name, card);
  const minions = (json.minions ?? []).map((minion, index) => readMinion(minion, index, cards, cells));
  const players = SIDES.map((side) => readPlayer(json.players?.[side] ?? {}, side, cards));

  for (const side of SIDES) {
    if (minions.filter(({ player }) => player === side).length > MAX_ROW) throw new Invalid(detail.rowOverfull(side));
  }
  const things = countThings(cells) + minions.filter(({ at }) => at).length;
  if (things > MAX_THINGS) throw new Invalid(detail.tooManyThings(things));

  return {
    cells,
    cards,
    minions,
    players,
    randomChooser: json.chooser === "random",
    drafted: json.assemble === "drafted",
    combat,
    originalGrid: json.gridRules === "original",
    seed: json.seed ?? 1,
  };
}
