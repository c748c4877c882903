import {
  type Amount,
  aura,
  type Clause,
  type Effect,
  effect,
  keyword,
  LIMITS,
  labelOf,
  type Selector,
  type Trigger,
  trigger,
} from "../model.js";
import type { Scope } from "./hooks.js";
import type { Sheet } from "./sheet.js";

export const TRIGGER_NAMES = [
  "battlecry",
  "deathrattle",
  "selfDamaged",
  "friendlyMinionDamaged",
  "anyMinionDamaged",
  "heroDamaged",
  "endOfTurn",
];
export const KEYWORDS = ["taunt", "taunt", "Taunt", "rush"];
const TARGETS = ["self", "allMinions", "allOtherMinions", "allOtherCharacters", "enemyHero", "chosen"];
const DEEPEST = 3;
/** How often the effects of one list share a target. */
const SHARED_AIM = 0.3;

/** Writes card text from the vocabulary of the active mechanics. */
export class Text {
  constructor(private readonly sheet: Sheet) {}

  effect(scope: Scope): Effect {
    const { sheet } = this;
    for (let tries = 0; tries < 3; tries++) {
      const made = sheet.swarm.one("effect", scope);
      if (made) return made;
    }
    // Valid, and of no mechanic: it does nothing.
    return { type: "destroy", target: "enemyHero" };
  }

  effects(scope: Scope, most = 3): Effect[] {
    const { random } = this.sheet;
    const aimed =
      scope.aim === undefined && random.chance(SHARED_AIM)
        ? { ...scope, aim: this.target({ ...scope, steady: true }) }
        : scope;
    return random.several(1, most, () => this.effect(aimed));
  }

  /** One effect from each of up to `most` mechanics, so that a rare situation meets them all. */
  medley(scope: Scope, most: number): Effect[] {
    const { random, swarm } = this.sheet;
    const all = swarm.each("effect", [{ ...scope, staged: false }]).flatMap((made) => made ?? []);
    return all.length === 0 ? [this.effect(scope)] : random.shuffled(all).slice(0, most);
  }

  /** One of the basic targets that can cover something here, or a selector of an active mechanic. */
  target(scope: Scope, usual: readonly string[] = TARGETS): Selector {
    const { sheet } = this;
    if (scope.aim !== undefined && scope.depth === 0 && sheet.random.chance(0.8)) return scope.aim;
    const wide = scope.depth < DEEPEST && sheet.random.chance(0.5);
    const selector = wide ? sheet.swarm.one("selector", deeper(scope)) : undefined;
    if (selector) return selector;
    const hasChosen = scope.trigger === undefined || scope.trigger === "battlecry";
    const hasSelf = scope.trigger !== undefined && scope.trigger !== "deathrattle";
    const telling = usual.filter((target) => (target !== "chosen" || hasChosen) && (target !== "self" || hasSelf));
    return sheet.random.pick(sheet.random.chance(0.9) && telling.length > 0 ? telling : TARGETS);
  }

  amount(scope: Scope, min: number, max: number): Amount {
    const { sheet } = this;
    const wide = scope.depth < DEEPEST && sheet.random.chance(0.35);
    return (wide ? sheet.swarm.one("amount", deeper(scope)) : undefined) ?? sheet.random.int(min, max);
  }

  /** A number for a field that goes up to 999: mostly small, and sometimes at the end of a byte or of the range. */
  figure(min: number, max: number): number {
    const { random } = this.sheet;
    return random.chance(0.05) ? random.pick([128, 255, 256, 999]) : random.int(min, max);
  }

  trigger(): Trigger | undefined {
    return this.sheet.swarm.one("trigger");
  }

  /** The name of a trigger that the case is likely to use. */
  triggerName(): string {
    const on = this.sheet.random.chance(0.85) ? this.trigger() : undefined;
    return typeof on === "string" ? on : this.sheet.random.pick(TRIGGER_NAMES);
  }

  block(on: Trigger, effects = this.effects({ trigger: labelOf(on), depth: 0 }, 2)): Clause[] {
    return [trigger(on), ...effects.map(effect)];
  }

  /** A well-formed text: the given clauses among some more. */
  around(core: Clause[] = []): Clause[] {
    const { random, swarm } = this.sheet;
    const parts = [core];
    for (let left = random.pick(core.length > 0 ? [0, 0, 0, 1, 1] : [1, 1, 2]); left > 0; left--) {
      const modifier = random.chance(0.3) ? swarm.one("aura") : undefined;
      const on = modifier ? undefined : this.trigger();
      parts.push(modifier ? [aura(modifier)] : on ? this.block(on) : []);
    }
    if (random.chance(0.15)) parts.push([keyword(random.pick(KEYWORDS))]);
    const ruled = random.several(0, 2, () => (random.chance(0.6) ? swarm.one("keyword") : undefined));
    parts.push(ruled.flatMap((word) => (word === undefined ? [] : keyword(word))));
    const text = (random.chance(0.5) ? parts : random.shuffled(parts)).flat();
    return text.length <= LIMITS.clauses ? text : core;
  }
}

export function deeper({ trigger: label, staged, steady, inRepeat, depth }: Scope): Scope {
  return { trigger: label, staged, steady, inRepeat, depth: depth + 1 };
}
