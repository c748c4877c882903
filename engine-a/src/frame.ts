// What an engine prints (OUT-1 to OUT-5).
import { COMBAT_KEYWORDS } from "./card.js";
import { hasTiles } from "./grid.js";
import { knownLines } from "./known-lines.js";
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

function heading({ hero, fatigue, deck }: Player): string {
  return `Player ${hero.owner}: health ${hero.health}, armor ${hero.armor}, fatigue ${fatigue}, deck ${deck.length}`;
}

/** OUT-3 */
function printPlayer(lines: string[], player: Player, { grid, level: { combat } }: State): void {
  const { hand, power } = player;
  const known = knownLines(grid);
  lines.push(known.headingOf(player, heading));
  for (const minion of standing(player)) lines.push(known.lineOf(minion, combat, boardLine));
  for (const held of hand) lines.push(known.lineOf(held, combat, handLine));
  if (power) lines.push(`  power ${quote(power.card.name)}`);
}

export function indented({ depth, event }: LogLine): string {
  return "  ".repeat(depth) + event;
}

const lineStarts: string[] = [];

/** The line break and the spaces before an event. */
function lineStart(depth: number): string {
  lineStarts[depth] ??= `\n${"  ".repeat(depth + 1)}`;
  return lineStarts[depth];
}

/** OUT-5 */
function printLog(log: LogLine[]): string {
  let text = "Log:";
  for (const { depth, event } of log) text += lineStart(depth) + event;
  return text;
}

/**
 * OUT-1. `lines` holds the line of the command, if the frame has one.
 * The rules count as one line here, and so does the log, because each changes as a whole.
 */
export function positionLines(state: State, lines: string[] = []): string[] {
  if (state.stopped) lines.push(`Error: ${state.stopped}`);
  lines.push(`Status: ${state.status}, player ${state.active}`);
  if (hasTiles(state.grid)) printGrid(lines, state.grid);
  for (const player of state.players) printPlayer(lines, player, state);
  if (state.paused) {
    const { kind, options } = state.paused.choice;
    lines.push(`Choice: ${kind}`);
    for (const [index, option] of options.entries()) lines.push(`  ${index + 1} ${quote(option)}`);
  }
  lines.push(printLog(state.log));
  return lines;
}

/** OUT-1: the lines of the frame of a line that has just run. */
export function outcomeLines(state: State, outcome: Outcome | undefined): string[] {
  if (!outcome) return [];
  const echo = `> ${outcome.line}`;
  return outcome.refusal ? [`${echo}\nError: ${outcome.refusal.code}`] : positionLines(state, [echo]);
}

export function positionFrame(state: State): string {
  return positionLines(state).join("\n");
}

export function lineFrame(state: State, outcome: Outcome | undefined): string {
  return outcomeLines(state, outcome).join("\n");
}
