import { compileCards } from "../cards/compile-card.js";
import type { Definition } from "../cards/definition.js";
import { Half } from "../cards/ops.js";
import { Direction } from "../grid/layout.js";
import { asInvalid, type Invalid } from "../input/faults.js";
import type { Choice } from "../machine/stack.js";
import { Limit } from "../state/layout.js";
import type { Verb } from "./verbs.js";

/** A name, or else a number: a card's id, an option's number, or for a hero the complement of its player. */
export type Ref = string | number;

export type Position = readonly [x: number, y: number];

/** Returns the index of an option, or undefined to leave the game paused. */
export type Chooser = (choice: Choice) => number | undefined;

/** The errors of CMD-13, CMD-14 and COM-6. */
export type Refusal =
  | "unknown command"
  | "bad arguments"
  | "game over"
  | "choice pending"
  | "no choice pending"
  | "unknown card"
  | "not a minion"
  | "not for a hand"
  | "not in hand"
  | "no such target"
  | "not your minion"
  | "no attack"
  | "frozen"
  | "already attacked"
  | "asleep"
  | "not an enemy"
  | "stealthed"
  | "taunt in the way"
  | "not an option"
  | "no grid"
  | "off the grid"
  | "invalid card"
  | "board full"
  | "grid full"
  | "no power"
  | "text unchanged"
  | "text ill-formed"
  | "nothing to undo"
  | "nothing saved";

/** A command that fits its form. All verbs share this one shape, and each uses the fields that it has arguments for. */
export class Command {
  direction: Direction = Direction.Wait;
  player = 0;
  amount = 0;
  /** The NAME of `summon` and `give`, or the base of `assemble`. */
  name = "";
  donor = "";
  half: Half = Half.Top;
  /** The CARD of `play`, the answer of `choose`, or the attacker. */
  ref: Ref = 0;
  /** The TARGET of `play` and `power`, or the defender. */
  on: Ref | undefined = undefined;
  targets: readonly Ref[] | undefined = undefined;
  slot: number = Limit.Figure;
  at: Position | undefined = undefined;
  thing = 0;
  lot: readonly Definition[] | Invalid | undefined = undefined;
  /** Answers this command's choices in place of the level's chooser. */
  chooser: Chooser | undefined = undefined;

  constructor(readonly verb: Verb) {}
}

/** A fault is kept, not thrown: other errors come before `invalid card` (CMD-13). */
export function compileLot(cards: readonly unknown[]): readonly Definition[] | Invalid {
  try {
    return compileCards(cards);
  } catch (error) {
    return asInvalid(error);
  }
}
