import { Frame, type ShownCard, unquote } from "../generators/frames/frame.js";
import { kindOf } from "../generators/frames/rules.js";
import { type Card, cellsOf, type LevelMinion, transposed } from "../generators/model.js";
import type { Piece, Render } from "../harness/core/game.js";
import { cardText } from "./english.js";
import { levelOf } from "./shrink/case-edits.js";

const ARROWS: Record<string, string> = { up: "↑", right: "→", down: "↓", left: "←" };

export const render: Render = {
  setup(setup) {
    const level = levelOf({ setup });
    if (!level) return [`level: ${JSON.stringify(setup)}`];
    const { grid, cards = [], minions = [], players = [], stockCards: _, ...rest } = level;
    return [
      ...(grid ? ["grid:", ...gridLines(grid)] : []),
      ...cards.map(cardLine),
      ...(minions.length > 0 ? [`minions: ${minions.map(minionText).join(", ")}`] : []),
      ...players.flatMap((player, i) => (Object.keys(player).length > 0 ? [`player ${i}: ${fieldsText(player)}`] : [])),
      ...(Object.keys(rest).length > 0 ? [fieldsText(rest)] : []),
    ];
  },

  frame(text) {
    const frame = new Frame(text);
    const rows = frame.players.value.flatMap(({ health, armor, board, hand, power }, player) => {
      const hero: Piece = {
        text: `hero ${health}${armor > 0 ? ` + ${armor}` : ""}`,
        tone: health > 0 ? "plain" : "hurt",
      };
      const powers: Piece[] = power === undefined ? [] : [{ text: `power: ${power}`, tone: "word" }];
      const held = hand.length > 0 ? [{ label: "hand", pieces: hand.map((card) => cardPiece(card, "plain")) }] : [];
      return [
        { label: `player ${player}`, pieces: [hero, ...powers, ...board.map((card) => cardPiece(card, "unit"))] },
        ...held,
      ];
    });
    return { grid: frame.grid.value.map((row) => row.map((stack) => stack.map(thingPiece))), rows };
  },
};

function gridLines(grid: string[]): string[] {
  const cells = cellsOf(grid).map((row) => row.map((stack) => stack.join("+") || "."));
  const widths = transposed(cells).map((column) => Math.min(16, Math.max(...column.map((cell = "") => cell.length))));
  return cells.map((row) => `  ${row.map((cell, x) => cell.padEnd(widths[x] ?? 0)).join(" ")}`.trimEnd());
}

function cardLine(card: Card): string {
  try {
    return `card ${card.name} (${card.type === "minion" ? `${card.attack}/${card.health}` : card.type}): ${cardText(card) || "no text"}`;
  } catch {
    // It is invalid on purpose, and has no English.
    return `card ${JSON.stringify(card)}`;
  }
}

function minionText({ card, ...rest }: LevelMinion, i: number): string {
  const fields = fieldsText(rest);
  return `#${i + 1} ${card}${fields && ` (${fields})`}`;
}

function fieldsText(fields: object): string {
  return Object.entries(fields)
    .flatMap(([field, value]) => (value === undefined ? [] : `${field} ${JSON.stringify(value)}`))
    .join(", ");
}

function cardPiece({ id, quoted, attack, health = 1, marked }: ShownCard, tone: Piece["tone"]): Piece {
  return {
    text: `#${id} ${unquote(quoted)}${attack === undefined ? "" : ` ${attack}/${health}`}`,
    tone: marked || health <= 0 ? "hurt" : tone,
  };
}

function thingPiece(thing: string): Piece {
  const kind = kindOf(thing);
  return {
    text: thing.replace(/:(\w+)$/, (all, facing) => ARROWS[facing] ?? all),
    tone: kind === "TEXT" ? "word" : kind === "MINION" ? "unit" : "plain",
  };
}
