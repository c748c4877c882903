/** A value that breaks the spec. The message names the field and the cause. */
export class Invalid extends Error {}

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

/** A refused command (CMD-13). `options.cause` says what is wrong with an invalid card. */
export class CommandError extends Error {
  constructor(
    readonly code: Refusal,
    options?: ErrorOptions,
  ) {
    super(code, options);
    this.name = new.target.name;
  }
}

export class AssembleError extends CommandError {}

export function refuse(code: Refusal): never {
  throw new CommandError(code);
}
