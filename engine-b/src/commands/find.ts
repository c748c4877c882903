import type { Choice } from "../machine/stack.js";
import { Entity, Reg, Seat } from "../state/layout.js";
import { columns } from "../state/memory.js";
import { firstHandSeat } from "../state/table.js";
import type { Ref } from "./command.js";

const { definition, handSize, id, reg, seated } = columns;

// What a command's arguments stand for in the present position.

function findSeated(ref: Ref, firstSeat: number, count: number): number {
  for (let seat = firstSeat; seat < firstSeat + count; seat++) {
    const card = seated[seat];
    if (typeof ref === "string" ? definition[card].name === ref : id[card] === ref) return card;
  }
  return Entity.Nobody;
}

export function findInHand(ref: Ref): number {
  return findSeated(ref, firstHandSeat(reg[Reg.Active]), handSize[reg[Reg.Active]]);
}

export function findTarget(ref: Ref | undefined): number {
  if (ref === undefined) return Entity.Nobody;
  return typeof ref === "number" && ref < 0 ? ~ref : findSeated(ref, Seat.FirstMinion, reg[Reg.Minions]);
}

/** The index of the option, or a negative number. */
export function findOption({ options, labels }: Choice, ref: Ref): number {
  if (typeof ref === "string") return options.findIndex((option) => labels[option].name === ref);
  return ref <= options.length ? ref - 1 : -1;
}
