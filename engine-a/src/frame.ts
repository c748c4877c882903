// What an engine prints (OUT-1 to OUT-5).
import { COMBAT_KEYWORDS } from "./card.js";
import { hasTiles } from "./grid.js";
import { printGrid } from "./print-grid.js";
import type { Outcome } from "./session.js";
import {
  type HandCard,
  isDamaged,
  type LogLine,
  type Minion,
  type Player,
  quote,
  type State,
  standing,
} from "./state.js";

/** COM-13 */
function combatStates(minion: Minion): string {
  let text = "";
  for (const keyword of COMBAT_KEYWORDS) if (minion.keywords.includes(keyword)) text += ` ${keyword}`;
  if (minion.frozen) text += " frozen";
  if (minion.silenced) text += " silenced";
  if (minion.asleep) text += " asleep";
  if (minion.attacks > 0) text += ` attacked ${minion.attacks}`;
  return text;
}

function boardLine(minion: Minion, combat: boolean): string {
  const full = isDamaged(minion) ? ` of ${minion.fullHealth}` : "";
  const marked = minion.marked ? " marked" : "";
  const states = combat ? combatStates(minion) : "";
  return `  board #${minion.id} ${quote(minion.card.name)} ${minion.attack}/${minion.health}${full}${marked}${states}`;
}

function handLine(held: HandCard): string {
  const figures = held.type === "minion" ? ` ${held.attack}/${held.health}` : "";
  return `  hand #${held.id} ${quote(held.card.name)}${figures} cost ${held.card.cost}`;
}

/** OUT-3 */
function printPlayer(lines: string[], player: Player, combat: boolean): void {
  const { hero, fatigue, deck, hand, power } = player;
  lines.push(
    `Player ${hero.owner}: health ${hero.health}, armor ${hero.armor}, fatigue ${fatigue}, deck ${deck.length}`,
  );
  for (const minion of standing(player)) lines.push(boardLine(minion, combat));
  for (const held of hand) lines.push(handLine(held));
  if (power) lines.push(`  power ${quote(power.card.name)}`);
}

const indentations: string[] = [];

function indentation(depth: number): string {
  indentations[depth] ??= "  ".repeat(depth);
  return indentations[depth];
}

export function indented({ depth, event }: LogLine): string {
  return indentation(depth) + event;
}

/** OUT-1. `lines` holds the line of the command, if the frame has one. */
export function positionFrame(state: State, lines: string[] = []): string {
  if (state.stopped) lines.push(`Error: ${state.stopped}`);
  lines.push(`Status: ${state.status}, player ${state.active}`);
  if (hasTiles(state.grid)) printGrid(lines, state.grid);
  for (const player of state.players) printPlayer(lines, player, state.level.combat);
  if (state.paused) {
    const { kind, options } = state.paused.choice;
    lines.push(`Choice: ${kind}`);
    for (const [index, option] of options.entries()) lines.push(`  ${index + 1} ${quote(option)}`);
  }
  lines.push("Log:");
  for (const { depth, event } of state.log) lines.push(indentation(depth + 1) + event);
  return lines.join("\n");
}

/** OUT-1: the frame of a line that has just run. */
export function lineFrame(state: State, outcome: Outcome | undefined): string {
  if (!outcome) return "";
  const heading = `> ${outcome.line}`;
  return outcome.refusal ? `${heading}\nError: ${outcome.refusal.code}` : positionFrame(state, [heading]);
}
