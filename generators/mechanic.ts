import type { Command } from "./commands.js";
import type { Asks } from "./draft/choices.js";
import type { Draft } from "./draft/draft.js";
import type { Guesses } from "./draft/forecast.js";
import type { Member } from "./draft/swarm.js";
import type { Moment } from "./frames/moment.js";
import type { Node } from "./model.js";
import type { MechanicName } from "./names.js";
import type { Phrases } from "./phrases.js";

/** For `during`. "sequence" stands for every command that a mechanic declares to be one. */
export const ANY_SEQUENCE = ["step", "sequence"] as const;
export const IN_A_STEP = ["step"] as const;

/**
 * All that the rig knows of one mechanic: the hooks of draft/hooks.ts, and the members below. A hook draws on
 * `draft.random`, which is this mechanic's own stream while the hook runs. See docs/widening.md.
 */
export interface Mechanic extends Member<Draft> {
  commands?: Record<string, Command>;
  /** How its effects change the forecast of the table, by their type. */
  forecast?: Guesses;
  /** The choices that its effects ask, by their type. */
  asks?: Asks;

  /** Tells from the frames whether it fired within one command. */
  fired(moment: Moment): boolean;
  /** The commands, or sorts of command, within which it can fire. Two mechanics with none in common are an impossible pair. */
  during: readonly string[];
  /** Mechanics with which it can never fire although `during` allows it, each with the reason. */
  excludes?: Partial<Record<MechanicName, string>>;
  /** The errors that it should reach. */
  errors?: readonly string[];

  /** Simpler things to put in place of a piece of text, by its term; for shrinking. */
  simpler?: Record<string, (piece: Node) => unknown[]>;
  english?: Phrases;
}
