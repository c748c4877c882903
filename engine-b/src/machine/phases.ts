import { CardType } from "../cards/ops.js";
import { tileOfYou } from "../grid/bodies.js";
import { Entity, Event, Logged, Reg, Status, Zone } from "../state/layout.js";
import { logNamed } from "../state/log.js";
import { columns, setup } from "../state/memory.js";
import { newEntity, removeFromHand } from "../state/table.js";
import { statUpdate } from "./auras.js";
import { offer, raise } from "./queue.js";
import { beginPhase, beginSequence, skipPhaseIfEmpty } from "./sequence.js";
import { machine, push } from "./stack.js";
import { thawAndWake } from "./states.js";
import { enterPlay } from "./summoning.js";
import { Frame, Task } from "./tasks.js";

const { stack } = machine;
const { definition, id, reg, zone } = columns;

// The Sequences of playing a card, using a power and ending a turn.

function isMinion(card: number): boolean {
  return definition[card].type === CardType.Minion;
}

/** Phase 1 or 3 of SEQ-5, with the events of its timing. Returns whether it is skipped. */
function eventPhase(play: Event, summon: Event, cast: Event): boolean {
  const card = reg[Reg.Played];
  beginPhase();
  if (isMinion(card)) {
    raise(summon, card);
    raise(play, card);
  } else {
    raise(cast, card);
  }
  return skipPhaseIfEmpty();
}

/** SEQ-5 */
export function playCard(card: number, chosen: number, slot: number): void {
  beginSequence();
  reg[Reg.Played] = card;
  reg[Reg.Chosen] = chosen;
  removeFromHand(card);
  if (isMinion(card)) enterPlay(card, slot, tileOfYou());
  else logNamed(Logged.Cast, definition[card], id[card]);
  // COM-12
  const listenersComeFirst = setup.combat;
  if (isMinion(card) && !listenersComeFirst) statUpdate();
  push(Task.AfterPhase);
  push(Task.MainPhase);
  const isSkipped = eventPhase(Event.Play, Event.Summon, Event.Cast);
  if (isMinion(card) && listenersComeFirst && isSkipped) statUpdate();
}

/** The Battlecry Phase, or the effects of a spell or a power. */
export function mainPhase(): void {
  const card = reg[Reg.Played];
  beginPhase();
  if (!isMinion(card)) stack[push(Task.Effects, card) + Frame.Target] = reg[Reg.Chosen];
  else if (zone[card] === Zone.Play) offer(card, Event.Battlecry, card);
}

export function afterPhase(): void {
  eventPhase(Event.AfterPlay, Event.AfterSummon, Event.AfterCast);
}

/** CMD-8. The source is a copy of the power, which `setPower` cannot replace. */
export function usePower(player: number, chosen: number): void {
  const power = definition[Entity.Power + player];
  beginSequence();
  reg[Reg.Played] = newEntity(power, player);
  reg[Reg.Chosen] = chosen;
  logNamed(Logged.Used, power, player);
  mainPhase();
}

/** CMD-6 */
export function endTurn(): void {
  push(Task.PassTurn);
  beginSequence();
  beginPhase();
  raise(Event.EndOfTurn, reg[Reg.Active]);
}

/** COM-5, CMD-7. A Sequence whose only Phase is skipped changes nothing. */
export function passTurn(): void {
  if (setup.combat) thawAndWake();
  reg[Reg.Active] ^= 1;
  if (reg[Reg.Status] !== Status.Playing) return;
  beginSequence();
  beginPhase();
  raise(Event.StartOfTurn, reg[Reg.Active]);
  skipPhaseIfEmpty();
}
