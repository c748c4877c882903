import { catalog } from "../cards/catalog.js";
import type { Definition } from "../cards/definition.js";
import { CardType, Op, Operand } from "../cards/ops.js";
import { cardNamed } from "../cards/registry.js";
import { spawnText, tileOfSource } from "../grid/bodies.js";
import { countBits } from "../state/bits.js";
import { Entity, Logged, Reg, Seat, Seats, State } from "../state/layout.js";
import { logNamed } from "../state/log.js";
import { columns } from "../state/memory.js";
import { handSeats, setPower } from "../state/table.js";
import { buff, createInHand, gainArmor, gainAttack, heal, hit, mark } from "./actions.js";
import { startAssemble, startDiscover } from "./choices.js";
import { firstOf, operands, read } from "./operands.js";
import { stop } from "./sequence.js";
import { machine, pop, push } from "./stack.js";
import { giveState, silence } from "./states.js";
import { swap } from "./summoning.js";
import { Frame, Stack, Task } from "./tasks.js";

const { stack } = machine;
const { amounts, fieldSeats, heldSeats } = operands;
const { definition, owner, reg } = columns;

/** The card that an operand stands for in an Effects or Summon frame; none if nothing has been picked. */
export function cardOf(frame: number, operand: number): Definition | undefined {
  if (operand !== Operand.Picked) return cardNamed(definition[stack[frame + Frame.Source]].strings[operand]);
  const picked = stack[frame + Frame.Card];
  return picked === Stack.NoCard ? undefined : catalog()[picked];
}

function startSummon(effects: number, operand: number, count: number): void {
  if (cardOf(effects, operand)?.type !== CardType.Minion) return;
  const source = stack[effects + Frame.Source];
  const frame = push(Task.Summon, source, Entity.Nobody, operand);
  stack[frame + Frame.Left] = count;
  stack[frame + Frame.Card] = stack[effects + Frame.Card];
  stack[frame + Frame.Target] = source;
  stack[frame + Frame.Tile] = tileOfSource(source);
}

/** FX-14 */
function createCards(player: number, card: Definition | undefined, count: number): void {
  for (let made = 0; card && made < count; made++) createInHand(player, card, Logged.Created);
}

/** FX-16: the address of the effects to run, for the cases that start at `start`. */
function findCase({ code, strings }: Definition, start: number): number {
  const covered = firstOf(fieldSeats[0] & Seats.Minions, heldSeats[0]);
  let at = start;
  for (; code[at] === Op.Case; at = code[at + 2]) {
    if (covered !== Entity.Nobody && definition[covered].name === strings[code[at + 1]]) return at + 3;
  }
  return at + 1;
}

/** Runs the next effect of an Effects frame. What that triggers is left above the frame, and so resolves first (FX-3). */
export function runEffect(frame: number): void {
  const source = stack[frame + Frame.Source];
  const player = owner[source];
  const { code } = definition[source];
  let at = read(source, stack[frame + Frame.At], stack[frame + Frame.Subject], stack[frame + Frame.Target], 0);
  const seats = fieldSeats[0];
  const amount = amounts[0] | 0;
  switch (code[at++]) {
    case Op.End:
      pop();
      break;
    case Op.DealDamage:
      if (amount > 0) hit(seats, amount);
      break;
    case Op.Draw:
      stack[push(Task.Draw, player) + Frame.Left] = amount;
      break;
    case Op.Summon:
      startSummon(frame, code[at++], amount);
      break;
    case Op.GainArmor:
      if (amount > 0) gainArmor(player, amount);
      break;
    case Op.GainAttack:
      if (amount > 0) gainAttack(seats, amount);
      break;
    case Op.Destroy:
      mark(seats);
      break;
    case Op.BuffHand:
      buff(reg[Reg.HeldMinions] & handSeats(player), Seat.Hand, amount, amounts[1] | 0);
      break;
    case Op.Buff:
      buff(seats & Seats.Minions, 0, amount, amounts[1] | 0);
      buff(reg[Reg.HeldMinions] & heldSeats[0], Seat.Hand, amount, amounts[1] | 0);
      break;
    case Op.Heal:
      heal(seats, amount);
      break;
    case Op.FullHeal:
      heal(seats, Infinity);
      break;
    case Op.SetPower:
      setPower(player, cardOf(frame, code[at++]) as Definition);
      logNamed(Logged.PowerSet, definition[Entity.Power + player], player);
      break;
    case Op.CreateCard:
      createCards(player, cardOf(frame, code[at++]), amount);
      break;
    case Op.Swap:
      swap(seats, heldSeats[1]);
      break;
    case Op.Freeze:
      giveState(seats, State.Frozen, Logged.Froze);
      break;
    case Op.GiveKeyword:
      giveState(seats, code[at++], Logged.GainedKeyword);
      break;
    case Op.Silence:
      silence(seats);
      break;
    case Op.SpawnText:
      spawnText(source, code[at++]);
      break;
    case Op.Assemble:
      startAssemble(source, code[at++]);
      break;
    case Op.Discover:
      startDiscover(source, code[at++], code[at++], code[at++]);
      break;
    // No repeat stands inside another, so the frame's one counter is enough.
    case Op.Repeat:
      stack[frame + Frame.Left] = amount;
      at = code[at];
      break;
    case Op.Again:
      at = stack[frame + Frame.Left]-- > 0 ? code[at] : at + 1;
      break;
    case Op.Switch:
      if (countBits(seats) + countBits(heldSeats[0]) > 1) stop("Ambiguous switch");
      else at = findCase(definition[source], at);
      break;
    case Op.Jump:
      at = code[at];
      break;
  }
  stack[frame + Frame.At] = at;
}
