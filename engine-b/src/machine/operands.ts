import { CardType, Op, Outcome, Test } from "../cards/ops.js";
import { countBits, lowest, nthBit } from "../state/bits.js";
import { Entity, Index, Reg, Seat, Seats, Zone } from "../state/layout.js";
import { columns, roll } from "../state/memory.js";
import { characters, handSeats, isDoomed, isSilenced, minionsInPlay } from "../state/table.js";

const { attack, definition, fullHealth, health, owner, reg, rowLength, rows, seated, seatOf, seatsWith, states, zone } =
  columns;

// The two stacks of operands. A set is a field word and a held word (see Seat); a clause nests at most 16 deep.
// After `read`, an effect finds its selectors and its amounts here, each from index 0 in the order of its fields.
const fieldSeats = new Int32Array(16);
const heldSeats = new Int32Array(16);
const amounts = new Float64Array(16);

export const operands = { fieldSeats, heldSeats, amounts };

/** The first entity of a set in the order of targets. */
export function firstOf(field: number, held: number): number {
  if (field !== 0) return seated[lowest(field)];
  return held === 0 ? Entity.Nobody : seated[Seat.Hand + lowest(held)];
}

/** NaN if the entity lacks the stat. */
function statOf(entity: number, stat: Test): number {
  if (stat === Test.Cost) return definition[entity].cost;
  return stat === Test.Attack ? attack[entity] : health[entity];
}

function compare(left: number, accepted: number, right: number): boolean {
  if (left === right) return (accepted & Outcome.Equal) !== 0;
  return left < right ? (accepted & Outcome.Less) !== 0 : left > right && (accepted & Outcome.Greater) !== 0;
}

/** SEL-4, for the test whose immediates start at `at` in the source's code. */
function passes(entity: number, source: number, at: number): boolean {
  const { code, strings } = definition[source];
  switch (code[at]) {
    case Test.Damaged:
      return health[entity] < fullHealth[entity];
    case Test.Doomed:
      return isDoomed(entity);
    case Test.HasTrigger:
      return !isSilenced(entity) && (definition[entity].triggerNames & (1 << code[at + 1])) !== 0;
    case Test.HasKeyword:
      return !isSilenced(entity) && definition[entity].keywords.includes(strings[code[at + 1]]);
    case Test.HasState:
      return (states[entity] & code[at + 1]) !== 0;
    default:
      return compare(statOf(entity, code[at]), code[at + 2], code[at + 1]);
  }
}

function passing(seats: number, firstSeat: number, source: number, at: number): number {
  let passed = 0;
  for (let rest = seats; rest !== 0; rest &= rest - 1) {
    if (passes(seated[firstSeat + lowest(rest)], source, at)) passed |= rest & -rest;
  }
  return passed;
}

function neighbours(of: number): number {
  let found = 0;
  for (let player = 0; player < 2; player++) {
    let left = 0;
    for (let place = 0; place < rowLength[player]; place++) {
      const right = seatInPlay(rows[player][place]);
      if (right === 0) continue;
      if (of & left) found |= right;
      if (of & right) found |= left;
      left = right;
    }
  }
  return found;
}

/** SEL-6, on the set at this height of the stack. */
function pickAtRandom(set: number, wanted: number): void {
  let field = fieldSeats[set];
  let held = heldSeats[set];
  for (let picked = 0; picked < wanted && (field | held) !== 0; picked++) {
    const onField = countBits(field);
    const index = roll(onField + countBits(held));
    if (index < onField) field ^= nthBit(field, index);
    else held ^= nthBit(held, index - onField);
  }
  fieldSeats[set] ^= field;
  heldSeats[set] ^= held;
}

/** The entity's bit in the field word, if it is in play. */
function seatInPlay(entity: number): number {
  return zone[entity] === Zone.Play ? 1 << seatOf[entity] : 0;
}

/** The entity's bit in the held word, if it is in a hand. */
function seatInHand(entity: number): number {
  return zone[entity] === Zone.Hand ? 1 << seatOf[entity] : 0;
}

/**
 * Runs the source's code from `start` for as long as it is selectors and amounts.
 * @param added the bit of Seat.Added if the subject is added to the entities (TRIG-2), or else 0.
 * @returns the address of the opcode that ends them.
 */
export function read(source: number, start: number, subject: number, chosen: number, added: number): number {
  const { code } = definition[source];
  let at = start;
  let sets = 0;
  let numbers = 0;
  for (;;) {
    const op = code[at++];
    let field = 0;
    let held = 0;
    // A case that breaks pushes the set `field`, `held`. One that continues has done its own pushing.
    switch (op) {
      case Op.Self:
        field = seatInPlay(source) | (source === subject ? added : 0);
        break;
      case Op.AllMinions:
        field = minionsInPlay();
        break;
      case Op.AllOtherMinions:
        field = minionsInPlay() & ~seatInPlay(source);
        break;
      case Op.AllOtherCharacters:
        field = characters() & ~seatInPlay(source);
        break;
      case Op.EnemyHero:
        field = 1 << (owner[source] ^ 1);
        break;
      case Op.Chosen:
        field = seatInPlay(chosen);
        break;
      case Op.Minions:
        field = minionsInPlay() | (definition[subject].type === CardType.Minion ? added : 0);
        held = reg[Reg.HeldMinions];
        break;
      case Op.Heroes:
        field = Seats.Heroes;
        break;
      case Op.Characters:
        field = characters();
        break;
      case Op.Friendly:
      case Op.Enemy: {
        const player = op === Op.Friendly ? owner[source] : owner[source] ^ 1;
        field = seatsWith[Index.Side + player] | (owner[subject] === player ? added : 0);
        held = reg[Reg.Held] & (handSeats(player) | (Seats.Power0 << player));
        break;
      }
      case Op.InPlay:
        field = characters();
        held = reg[Reg.Held] & Seats.Powers;
        break;
      case Op.InHand:
        held = reg[Reg.Held] & Seats.Hands;
        break;
      case Op.HeroPower:
        held = reg[Reg.Held] & Seats.Powers;
        break;
      case Op.Subject:
        field = seatInPlay(subject) | added;
        held = seatInHand(subject);
        break;
      // A Sequence has at most one attack, so every `attack` event has this defender.
      case Op.Defender:
        field = seatInPlay(reg[Reg.Defender]);
        held = seatInHand(reg[Reg.Defender]);
        break;
      case Op.Nobody:
        break;
      case Op.Test:
        field = passing(characters() | added, 0, source, at);
        held = passing(reg[Reg.Held], Seat.Hand, source, at);
        at += 3;
        break;
      case Op.And:
        field = fieldSeats[--sets] & fieldSeats[--sets];
        held = heldSeats[sets] & heldSeats[sets + 1];
        break;
      case Op.Or:
        field = fieldSeats[--sets] | fieldSeats[--sets];
        held = heldSeats[sets] | heldSeats[sets + 1];
        break;
      case Op.Minus:
        field = ~fieldSeats[--sets] & fieldSeats[--sets];
        held = heldSeats[sets] & ~heldSeats[sets + 1];
        break;
      case Op.Neighbours:
        field = neighbours(fieldSeats[--sets]);
        break;
      case Op.Random:
        pickAtRandom(sets - 1, code[at++]);
        continue;
      case Op.Number:
        amounts[numbers++] = code[at++];
        continue;
      case Op.Count:
        amounts[numbers++] = countBits(fieldSeats[--sets]) + countBits(heldSeats[sets]);
        continue;
      case Op.StatOf:
        // Nobody's stats are 0 or NaN.
        amounts[numbers++] = statOf(firstOf(fieldSeats[--sets], heldSeats[sets]), code[at++]) || 0;
        continue;
      case Op.Add:
        numbers--;
        amounts[numbers - 1] += amounts[numbers];
        continue;
      case Op.Clamp:
        amounts[numbers - 1] = Math.min(Math.max(amounts[numbers - 1], 0), code[at++]);
        continue;
      case Op.Compare:
        amounts[0] = Number(compare(amounts[0], code[at++], amounts[1]));
        continue;
      default:
        return at - 1;
    }
    fieldSeats[sets] = field;
    heldSeats[sets++] = held;
  }
}

/** TRIG-2: whether the listener's selector at `at` covers an event's subject. */
export function coversSubject(listener: number, at: number, subject: number): boolean {
  if (zone[subject] === Zone.Play || zone[subject] === Zone.Hand) {
    read(listener, at, subject, Entity.Nobody, 0);
    return ((zone[subject] === Zone.Play ? fieldSeats[0] : heldSeats[0]) & (1 << seatOf[subject])) !== 0;
  }
  seated[Seat.Added] = subject;
  read(listener, at, subject, Entity.Nobody, 1 << Seat.Added);
  return (fieldSeats[0] & (1 << Seat.Added)) !== 0;
}
