import { type Card, type Effect, nodesIn } from "../model.js";
import type { Standing } from "./forecast.js";
import type { Scope } from "./hooks.js";

/** The kinds of choice that each type of effect asks, in order. */
export type Asks = Record<string, readonly string[]>;

/** Keeps a game that pauses going: the script must answer every choice that it sets off. */
export class Choices {
  /** Triggers that the grid doubles. */
  readonly doubled = new Set<string>();
  /** Writes the answers to choices of these kinds. Set only in a game that pauses. */
  answerer: ((kinds: string[]) => void) | undefined;

  constructor(private readonly asks: Asks) {}

  /** In a game that pauses, a choice may stand only where the script knows to answer it. */
  mayAsk({ staged, depth }: Scope): boolean {
    return this.answerer === undefined || (staged === true && depth === 0);
  }

  /** Whether the card would pause this game. */
  wouldPause({ text }: Card): boolean {
    return (
      this.answerer !== undefined &&
      text.some((clause) => clause.kind === "effect" && Object.hasOwn(this.asks, clause.effect.type))
    );
  }

  /** Answers what these effects ask, once for each activation that the owner's minions give their trigger. */
  answer(effects: readonly Effect[], friends: readonly Standing[], trigger?: string): void {
    const kinds = this.answerer ? effects.flatMap(({ type }) => this.asks[type] ?? []) : [];
    if (kinds.length === 0) return;
    for (let left = this.#activations(friends, trigger); left > 0; left--) this.answerer?.(kinds);
  }

  /** AURA-2. */
  #activations(friends: readonly Standing[], trigger = ""): number {
    const multipliers = nodesIn(friends.map(({ card }) => card.text)).filter(
      (node) => node.type === "triggerMultiplier" && node.trigger === trigger,
    );
    const factors = (stacking: string): number[] =>
      multipliers.filter((node) => node.stacking === stacking).map(({ factor }) => Number(factor));
    const most = Math.max(this.doubled.has(trigger) ? 2 : 1, ...factors("max"));
    return factors("additive").reduce((sum, factor) => sum + factor - 1, most);
  }
}
