import { removeBody } from "../grid/bodies.js";
import { Entity, Limit, Logged, Reg, Seat, Zone } from "../state/layout.js";
import { log, report, type StopReason } from "../state/log.js";
import { columns } from "../state/memory.js";
import { isDoomed, leaveOrderOfPlay, removeFromRow } from "../state/table.js";
import { auraUpdate, statUpdate } from "./auras.js";
import { raiseDeath } from "./queue.js";
import { machine, pop, push, topFrame } from "./stack.js";
import { Frame, Task } from "./tasks.js";

const { stack } = machine;
const { health, id, reg, resolving, rowLength, rows, seated, zone } = columns;

/** SEQ-1. The caller then pushes the Phases, last first. */
export function beginSequence(): void {
  reg[Reg.EntriesAtStart] = reg[Reg.Entries];
  reg[Reg.Events] = 0;
  reg[Reg.DeathPhases] = 0;
  push(Task.EndSequence);
  auraUpdate();
}

/** What the caller pushes next is the Phase, and the death loop follows it. */
export function beginPhase(): void {
  push(Task.DeathLoop);
}

/** For a Phase that is one queue, just filled: if that is empty, the death loop is skipped too. Says if it was. */
export function skipPhaseIfEmpty(): boolean {
  const isEmpty = stack[topFrame() + Frame.Task] === Task.DeathLoop;
  if (isEmpty) pop();
  return isEmpty;
}

export function endSequence(): void {
  reg[Reg.Status] = reg[Reg.Dead];
  reg[Reg.Played] = Entity.Nobody;
  reg[Reg.Chosen] = Entity.Nobody;
}

function heroDeaths(): void {
  for (let hero = 0; hero < 2; hero++) {
    if (health[hero] > 0 || reg[Reg.Dead] & (1 << hero)) continue;
    reg[Reg.Dead] |= 1 << hero;
    log(Logged.Destroyed, id[hero]);
  }
}

/** The doomed minions that `findDoomed` last counted, in order of play. */
const doomed = new Uint8Array(2 * Limit.Row);

function findDoomed(): number {
  const end = Seat.FirstMinion + reg[Reg.Minions];
  let count = 0;
  for (let seat: number = Seat.FirstMinion; seat < end; seat++)
    if (isDoomed(seated[seat])) doomed[count++] = seated[seat];
  return count;
}

/** Returns how many minions it removed. */
function deathCreationStep(): number {
  const count = findDoomed();
  for (let index = 0; index < count; index++) {
    const minion = doomed[index];
    leaveOrderOfPlay(minion, Zone.Marker);
    removeBody(minion);
    log(Logged.Destroyed, id[minion]);
  }
  return count;
}

/** SEQ-2: one round. */
export function deathLoop(): void {
  heroDeaths();
  if (reg[Reg.DeathPhases] === Limit.DeathPhases && findDoomed() > 0) {
    stop("Death Phase limit");
    return;
  }
  statUpdate();
  const removed = deathCreationStep();
  auraUpdate();
  if (removed === 0) return;
  log(Logged.DeathPhase, ++reg[Reg.DeathPhases]);
  push(Task.DeathLoop);
  push(Task.EndDeathPhase);
  for (let index = removed - 1; index >= 0; index--) raiseDeath(doomed[index]);
}

export function clearMarkers(): void {
  for (let player = 0; player < 2; player++) {
    for (let place = rowLength[player] - 1; place >= 0; place--) {
      const minion = rows[player][place];
      if (zone[minion] !== Zone.Marker) continue;
      removeFromRow(minion);
      zone[minion] = Zone.Gone;
    }
  }
}

/** SEQ-4. The rest of the command stands below the Sequence's frames, and is kept. */
export function stop(reason: StopReason): void {
  report.stop ??= reason;
  while (stack[topFrame() + Frame.Task] !== Task.EndSequence) pop();
  reg[Reg.Depth] = 0;
  resolving.fill(0);
  clearMarkers();
  heroDeaths();
}
