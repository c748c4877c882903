import type { Frame, ShownCard } from "./frames/frame.js";
import type { Level } from "./model.js";

/** All that the rig knows of a command. The mechanic that brings the command declares it. */
export interface Command {
  /** Well-formed lines, into which the `malformed` mechanic puts slips. */
  examples: readonly string[];
  /** Whether every accepted one runs a Sequence. */
  isSequence?: boolean;
  /**
   * For a playing command: each way to give it in this position, for the solver. The order may depend on places in rows
   * and hands, but never on ids, so that two positions with one key give the same lines by number.
   */
  moves?(position: Position): string[];
}

/** A position that the solver is to go on from. */
export interface Position {
  level: Level;
  frame: Frame;
  /** The ways to end a line that uses the card or power of this name: nothing, or `on` and a target. */
  aims(name: string): string[];
}

/** By its name if no other of these cards has it, and otherwise by its id. */
export function nameAmong(card: ShownCard, all: readonly ShownCard[]): string {
  return all.some((other) => other !== card && other.quoted === card.quoted) ? `#${card.id}` : card.quoted;
}
