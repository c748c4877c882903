import type { Random } from "../../harness/core/random.js";
import type { Amount, Clause, Direction, Effect, Modifier, Selector, Trigger } from "../model.js";
import type { MechanicName } from "../names.js";

/** What is known of the place where an effect or a selector will stand. */
export interface Scope {
  /** The label of the trigger that owns it; none in a spell or a power. */
  trigger?: string;
  /** The script sets it off itself, and so can answer the choices that it asks. */
  staged?: boolean;
  /** No `random` may stand here. */
  steady?: boolean;
  inRepeat?: boolean;
  /** Most effects here take this target, so that they act on each other's work. */
  aim?: Selector;
  depth: number;
}

/** Makes the effects for a place. The mechanic that delivers them decides which place. */
export type Payload = (scope: Scope) => Effect[];

/** The ways in which a mechanic adds to a case. In a mechanic's module, each takes the draft as its first argument. */
export interface Hooks {
  /** Runs first. Returns true if it has built the case alone: then no `prepare` runs, and few commands follow. */
  template(): boolean;
  /** Adds to the level. */
  prepare(): void;
  /** Adds a few lines to the script. */
  move(): void;
  /** As `move`, but for what players do all the time. A fifth of the moves are these. */
  play(): void;
  /** Changes one small thing, if it can without changing any count. */
  tweak(): void;
  /** Leaves the table in a state that the next Sequence would clear, and calls `meanwhile` in that state. */
  unsettle(meanwhile: () => void): void;
  /** Runs when the script has its usual length. */
  afterMoves(): void;
  /** Arranges things so that the next step, in this direction, fires the mechanic. */
  stage(direction: Direction): void;
  /** Puts effects on a card, and sets them off. */
  deliver(payload: Payload): void;
  /** Adds the script's last lines, which may end the game. */
  finale(): void;
  /** Rewrites the finished case. */
  finish(): void;

  effect(scope: Scope): Effect | undefined;
  trigger(): Trigger;
  aura(): Modifier;
  /** A keyword that has rules. */
  keyword(): string;
  selector(scope: Scope): Selector | undefined;
  amount(scope: Scope): Amount | undefined;
  /** A minion's text that breaks, or only just keeps, one of the mechanic's rules for valid cards. */
  misprint(): Clause[];
  /** May change a sentence before it is written on the grid. */
  sentence(words: string[]): void;
}

/** What the parts of a draft know of the mechanics that a seed switches on. */
export interface ActiveMechanics {
  /** The random stream of the mechanic whose hook is running. */
  readonly random: Random;
  /** The grid words that they bring. */
  readonly words: readonly string[];
  /** The names of the stock cards that show them. */
  readonly stock: readonly string[];
  /** Well-formed lines of the commands that they bring. */
  readonly examples: readonly string[];
  on(name: MechanicName): boolean;
  /** Whether the options allow every mechanic that names this stock card. */
  allowsStock(card: string): boolean;
  /** Calls the hook of one active mechanic that has it, picked by weight. */
  one<H extends keyof Hooks>(hook: H, ...args: Parameters<Hooks[H]>): ReturnType<Hooks[H]> | undefined;
  /** Calls the hook of each active mechanic that has it. `when` is asked first, on that mechanic's own stream. */
  each<H extends keyof Hooks>(hook: H, args: Parameters<Hooks[H]>, when?: () => boolean): ReturnType<Hooks[H]>[];
}
