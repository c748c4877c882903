/** A value that breaks the spec. The message names the field and the cause. */
export class Invalid extends Error {}

export type RefusalCode =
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

/** Thrown for a refused command (CMD-13). Refusals are routine, so it is no `Error` and records no call stack. */
export class Refusal {
  constructor(
    readonly code: RefusalCode,
    /** What is wrong with an invalid card. */
    readonly cause?: Error,
  ) {}
}

export function refuse(code: RefusalCode, cause?: Error): never {
  throw new Refusal(code, cause);
}
