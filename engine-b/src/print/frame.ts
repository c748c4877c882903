import { COMBAT_KEYWORDS } from "../cards/compile-operands.js";
import { CardType } from "../cards/ops.js";
import type { Refusal } from "../commands/command.js";
import { Char } from "../input/chars.js";
import { CHOICE_KINDS, type Choice, choice } from "../machine/stack.js";
import { lowest } from "../state/bits.js";
import { Entity, Reg, Zone } from "../state/layout.js";
import { report } from "../state/log.js";
import { columns, setup } from "../state/memory.js";
import { firstHandSeat, hasPower } from "../state/table.js";
import { putGrid } from "./grid.js";
import { putLog } from "./log.js";
import { putName } from "./names.js";
import { phrase, put, putMark, putNumber, putText } from "./writer.js";

const {
  armor,
  attack,
  attacksMade,
  deckSize,
  definition,
  fatigue,
  fullHealth,
  handSize,
  health,
  id,
  marked,
  reg,
  rowLength,
  rows,
  seated,
  states,
  zone,
} = columns;

/** In the order of Status. */
export const STATUSES = ["playing", "lost", "won", "draw"] as const;

const STATUS_LINES = STATUSES.map((status) => [0, 1].map((player) => phrase(`Status: ${status}, player ${player}`)));
const HEADINGS = [0, 1].map((player) => phrase(`\nPlayer ${player}: health `));
const [ARMOR, FATIGUE, DECK] = [", armor ", ", fatigue ", ", deck "].map(phrase);
const [BOARD, HAND, POWER] = ["\n  board #", "\n  hand #", "\n  power "].map(phrase);
const [OF, MARKED, COST] = [" of ", " marked", " cost "].map(phrase);
const [PROMPT, NEWLINE, ERROR, CHOICE, OPTION, LOG] = ["> ", "\n", "Error: ", "\nChoice: ", "\n  ", "\nLog:"].map(
  phrase,
);
/** In the order of State's bits. */
const STATES = [...COMBAT_KEYWORDS, "frozen", "silenced", "asleep"].map((state) => phrase(` ${state}`));
const ATTACKED = phrase(" attacked ");

/** Its id, its name and a minion's figures. */
function putCard(card: number): void {
  putNumber(id[card]);
  putMark(Char.Space);
  putName(definition[card]);
  if (definition[card].type !== CardType.Minion) return;
  putMark(Char.Space);
  putNumber(attack[card]);
  putMark(Char.Slash);
  putNumber(health[card]);
}

/** COM-13 */
function putStates(minion: number): void {
  for (let rest = states[minion]; rest !== 0; rest &= rest - 1) put(STATES[lowest(rest)]);
  if (attacksMade[minion] > 0) {
    put(ATTACKED);
    putNumber(attacksMade[minion]);
  }
}

function putRow(player: number): void {
  for (let place = 0; place < rowLength[player]; place++) {
    const minion = rows[player][place];
    if (zone[minion] === Zone.Marker) continue;
    put(BOARD);
    putCard(minion);
    if (health[minion] < fullHealth[minion]) {
      put(OF);
      putNumber(fullHealth[minion]);
    }
    if (marked[minion]) put(MARKED);
    if (setup.combat) putStates(minion);
  }
}

function putHand(player: number): void {
  for (let place = 0; place < handSize[player]; place++) {
    const card = seated[firstHandSeat(player) + place];
    put(HAND);
    putCard(card);
    put(COST);
    putNumber(definition[card].cost);
  }
}

/** OUT-3 */
function putPlayer(player: number): void {
  put(HEADINGS[player]);
  putNumber(health[player]);
  put(ARMOR);
  putNumber(armor[player]);
  put(FATIGUE);
  putNumber(fatigue[player]);
  put(DECK);
  putNumber(deckSize[player]);
  putRow(player);
  putHand(player);
  if (hasPower(player)) {
    put(POWER);
    putName(definition[Entity.Power + player]);
  }
}

function putChoice({ kind, options, labels }: Choice): void {
  put(CHOICE);
  putText(CHOICE_KINDS[kind]);
  for (let index = 0; index < options.length; index++) {
    put(OPTION);
    putNumber(index + 1);
    putMark(Char.Space);
    putName(labels[options[index]]);
  }
}

/** OUT-1, without the `> ` line. */
export function putPosition(): void {
  if (report.stop) {
    put(ERROR);
    putText(report.stop);
    put(NEWLINE);
  }
  put(STATUS_LINES[reg[Reg.Status]][reg[Reg.Active]]);
  if (setup.width > 0) putGrid();
  putPlayer(0);
  putPlayer(1);
  if (choice) putChoice(choice);
  put(LOG);
  putLog();
}

/** The frame of a trimmed line that has just been run or refused. */
export function putFrame(line: string, refusal: Refusal | undefined): void {
  put(PROMPT);
  putText(line);
  put(NEWLINE);
  if (refusal) {
    put(ERROR);
    putText(refusal);
  } else {
    putPosition();
  }
}
