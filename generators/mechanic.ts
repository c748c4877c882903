import type { Mechanic as RigMechanic } from "../harness/game.js";
import type { Draft } from "./draft/draft.js";
import type { Moment } from "./frames/moment.js";
import type { Amount, Clause, Direction, Effect, Modifier, Node, Selector, Trigger } from "./model.js";
import type { Phrases } from "./phrases.js";

/** What is known of the place where an effect or a selector will stand. */
export interface Scope {
  /** The label of the trigger that owns it; none in a spell or a power. */
  trigger?: string;
  /** The script sets it off itself, and so can answer the choices that it asks. */
  staged?: boolean;
  /** No `random` may stand here. */
  steady?: boolean;
  inRepeat?: boolean;
  depth: number;
}

/** Makes the effects for a place; a mechanic that delivers them decides which place. */
export type Payload = (scope: Scope) => Effect[];

/** The kinds of command within which a mechanic can fire. Two with none in common are an impossible pair. */
export const ANY_SEQUENCE = ["step", "play", "power", "end", "summon", "draw", "damage", "destroy"] as const;
export const IN_A_STEP = ["step"] as const;

/**
 * All that the rig knows of one mechanic. Each hook is optional, and draws on `draft.random`, which is this mechanic's
 * own stream while the hook runs. See docs/widening.md.
 */
export interface Mechanic extends RigMechanic {
  /** Scales the chance that a seed switches it on; default 1. */
  share?: number;
  /** The stock cards that show it. Each is used only if the mechanics that name it are all allowed. */
  stock?: readonly string[];
  /** The grid words that it brings. */
  words?: readonly string[];

  /** Runs first. If it returns true it has built the case alone, in place of everyone's `prepare`, and few commands follow. */
  template?(draft: Draft): boolean;
  /** Adds to the level. */
  prepare?(draft: Draft): void;
  /** Adds a few lines to the script. */
  move?(draft: Draft): void;
  /** Arranges things so that the next step, in this direction, fires it. */
  stage?(draft: Draft, direction: Direction): void;
  /** Puts effects on a card, and sets them off. */
  deliver?(draft: Draft, payload: Payload): void;
  /** Adds the script's last lines, which may end the game. */
  finale?(draft: Draft): void;
  /** Rewrites the finished case. */
  finish?(draft: Draft): void;

  effect?(draft: Draft, scope: Scope): Effect | undefined;
  trigger?(draft: Draft): Trigger;
  aura?(draft: Draft): Modifier;
  selector?(draft: Draft, scope: Scope): Selector | undefined;
  amount?(draft: Draft, scope: Scope): Amount | undefined;
  /** A minion's text that breaks, or only just keeps, one of its rules for valid cards. */
  misprint?(draft: Draft): Clause[];
  /** May change a sentence before it is written on the grid. */
  sentence?(draft: Draft, words: string[]): void;

  /** Tells from the frames whether it fired within one command. */
  fired(moment: Moment): boolean;
  during: readonly string[];
  /** Mechanics with which it can never fire although `during` allows it, each with the reason. */
  excludes?: Record<string, string>;
  /** The errors that it should reach. */
  errors?: readonly string[];

  /** Simpler things to put in place of a piece of text, by its term; for shrinking. */
  simpler?: Record<string, (piece: Node) => unknown[]>;
  english?: Phrases;
}
