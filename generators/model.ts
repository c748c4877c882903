/** The JSON of cards and levels (docs/spec). Effects are open-ended, so that a new one needs no edit here. */

export type Node = { [field: string]: unknown };
export type Effect = Node & { type: string };
export type Modifier = Node & { type: string };
export type Selector = string | Node;
export type Amount = number | Node;
export type Trigger = string | (Node & { action: string; timing: string });
export type Player = 0 | 1;
export type Tile = [x: number, y: number];

export type Clause =
  | { kind: "keyword"; keyword: string }
  | { kind: "trigger"; on: Trigger }
  | { kind: "effect"; effect: Effect }
  | { kind: "aura"; modifier: Modifier };

export interface Card {
  name: string;
  type: "minion" | "spell" | "power";
  cost: number;
  attack?: number;
  health?: number;
  split: number;
  text: Clause[];
}

export interface LevelMinion {
  card: string;
  player?: Player;
  health?: number;
  slot?: number;
  at?: Tile;
}

export interface LevelPlayer {
  health?: number;
  armor?: number;
  hand?: string[];
  deck?: string[];
  power?: string;
}

export interface Level {
  name?: string;
  grid?: string[];
  stockCards?: boolean;
  cards?: Card[];
  minions?: LevelMinion[];
  players?: LevelPlayer[];
  chooser?: "ask" | "random";
  assemble?: "open" | "drafted";
  combat?: boolean;
  gridRules?: "spellgrid" | "original";
  seed?: number;
}

export const LIMITS = {
  row: 7,
  hand: 10,
  deck: 100,
  clauses: 16,
  cards: 1000,
  side: 64,
  things: 8192,
  seed: 2147483646,
  deathPhases: 64,
  depth: 32,
  rounds: 16,
};
export const PLAYERS = [0, 1] as const;
export const opponentOf = (player: Player): Player => (player === 0 ? 1 : 0);

export const OBJECT_NOUNS = "BABA BOX DOOR FLAG FLOOR GOOP GRASS KEKE KEY LAVA LOVE ROCK SKULL WALL WATER".split(" ");
export const OPERATORS = ["IS", "HAS", "AND", "NOT", "ON", "LONELY"];
export const DIRECTIONS = ["up", "right", "down", "left"] as const;
export type Direction = (typeof DIRECTIONS)[number];
export const STEPS: readonly string[] = [...DIRECTIONS, "wait"];

export const trigger = (on: Trigger): Clause => ({ kind: "trigger", on });
export const keyword = (word: string): Clause => ({ kind: "keyword", keyword: word });
export const effect = (does: Effect): Clause => ({ kind: "effect", effect: does });
export const aura = (modifier: Modifier): Clause => ({ kind: "aura", modifier });
export const quote = (name: string): string => JSON.stringify(name);

export function isNode(value: unknown): value is Node {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** How `Triggered` names a trigger. */
export function labelOf(on: Trigger): string {
  return typeof on === "string" ? on : `${on.timing} ${on.action}`;
}

/** The effects under the triggers with that label; without a label, those that no trigger owns (CARD-4). */
export function effectsOf({ text }: Card, label?: string): Effect[] {
  const effects: Effect[] = [];
  let owner: string | undefined;
  for (const clause of text) {
    if (clause.kind !== "effect") owner = clause.kind === "trigger" ? labelOf(clause.on) : undefined;
    else if (owner === label) effects.push(clause.effect);
  }
  return effects;
}

/** Every object in a JSON value, outermost first. */
export function nodesIn(value: unknown, found: Node[] = []): Node[] {
  if (typeof value !== "object" || value === null) return found;
  if (!Array.isArray(value)) found.push(value as Node);
  for (const inner of Object.values(value)) nodesIn(inner, found);
  return found;
}

const FORMS = ["and", "or", "minus", "neighbours", "random", "hasTrigger", "hasKeyword", "count", "sum"];

/** The word by which a mechanic knows a piece of a card's text. */
export function termOf(piece: string | Node): string {
  if (typeof piece === "string") return piece;
  if (typeof piece.type === "string") return piece.type;
  if ("action" in piece) return "pattern";
  if ("stat" in piece) return "of" in piece ? "statOf" : "compare";
  return FORMS.find((form) => form in piece) ?? "";
}

export function cellsOf(grid: readonly string[]): string[][][] {
  return grid.map((row) =>
    row
      .trim()
      .split(/[ \t]+/)
      .map((cell) => (cell === "." ? [] : cell.split("+"))),
  );
}

export function gridOf(cells: readonly (readonly (readonly string[])[])[]): string[] {
  return cells.map((row) => row.map((stack) => stack.join("+") || ".").join(" "));
}

export function transposed<T>(rows: readonly (readonly T[])[]): T[][] {
  return (rows[0] ?? []).map((_, x) => rows.map((row) => row[x]));
}
