// The walk over a text's effects (FX-3). Each case first reads its fields, in the spec's order (SEL-8).
import { buff, dealDamage, drawOne, heal, mark, summonTokens, swap } from "./actions.js";
import { assembleEffect, discover } from "./assemble.js";
import type { Card, CardReference, Effect } from "./card.js";
import { createThing, isFull, locate } from "./grid.js";
import { freeze, giveKeyword, silence } from "./minion-states.js";
import { readAmount, readCount, select } from "./selectors.js";
import {
  type Context,
  type Entity,
  isCharacter,
  isMinion,
  isMinionInPlay,
  log,
  quote,
  type Side,
  type State,
  Stop,
  type Task,
} from "./state.js";
import { createInHand, newPower, registered, tileOfSource } from "./table.js";
import { wordForm } from "./words.js";

function cardOf(state: State, context: Context, reference: CardReference): Card | undefined {
  return typeof reference === "string" ? registered(state, reference) : context.picked;
}

/** FX-16 */
function branchOf(effect: Extract<Effect, { type: "switch" }>, covered: Entity[]): Effect[] {
  if (covered.length > 1) throw new Stop("Ambiguous switch");
  const [entity] = covered;
  if (entity && entity.type !== "hero" && Object.hasOwn(effect.cases, entity.card.name)) {
    return effect.cases[entity.card.name];
  }
  return effect.default ?? [];
}

export function* runEffects(state: State, context: Context, effects: Effect[]): Task {
  for (const effect of effects) {
    const rest = startEffect(state, context, effect);
    if (rest) yield* rest;
  }
}

/** FX-5 */
function* draw(state: State, side: Side, count: number): Task {
  for (let done = 0; done < count; done++) yield* drawOne(state, side);
}

/** FX-12 */
function* repeat(state: State, context: Context, effects: Effect[], times: number): Task {
  for (let done = 0; done < times; done++) yield* runEffects(state, context, effects);
}

/**
 * Runs an effect up to where it may pause, and gives the Task for the rest, if there is any.
 * It is no generator itself, because one of this size is slow both to create and to compile.
 */
function startEffect(state: State, context: Context, effect: Effect): Task | undefined {
  const { source } = context;
  const { owner } = source;

  switch (effect.type) {
    case "dealDamage": {
      const targets = select(state, context, effect.target).filter(isCharacter);
      const amount = readAmount(state, context, effect.amount);
      return amount > 0 ? dealDamage(state, targets, amount) : undefined;
    }
    case "draw": {
      const count = readCount(state, context, effect.count);
      return draw(state, owner, count);
    }
    case "summon": {
      const card = cardOf(state, context, effect.card);
      const count = readCount(state, context, effect.count);
      return card?.type === "minion" ? summonTokens(state, source, card, count) : undefined;
    }
    case "heal":
    case "fullHeal": {
      const targets = select(state, context, effect.target).filter(isCharacter);
      const amount = effect.type === "heal" ? readAmount(state, context, effect.amount) : Infinity;
      return amount > 0 ? heal(state, targets, amount) : undefined;
    }
    case "repeat": {
      const times = readCount(state, context, effect.times);
      return repeat(state, context, effect.effects, times);
    }
    case "swap": {
      const leaving = select(state, context, effect.target).find(isMinionInPlay);
      const offered = select(state, context, effect.with).filter(isMinion);
      if (!leaving) return undefined;
      const entering = offered.find((minion) => minion.zone === "hand" && minion.owner === leaving.owner);
      return entering ? swap(state, leaving, entering) : undefined;
    }
    case "switch":
      return runEffects(state, context, branchOf(effect, select(state, context, effect.on)));
    case "assemble":
      return assembleEffect(state, owner, effect.filter);
    case "discover":
      return discover(state, context, effect.filter);
    default:
      runPlainEffect(state, context, effect);
      return undefined;
  }
}

/** The effects that raise no event and ask for no choice. */
function runPlainEffect(state: State, context: Context, effect: Effect): void {
  const { source } = context;
  const { owner } = source;
  const player = state.players[owner];

  switch (effect.type) {
    case "gainArmor": {
      const amount = readAmount(state, context, effect.amount);
      if (amount === 0) break;
      player.hero.armor += amount;
      log(state, `GainedArmor ${owner} ${amount}`);
      break;
    }
    case "gainAttack": {
      const targets = select(state, context, effect.target).filter(isMinionInPlay);
      const amount = readAmount(state, context, effect.amount);
      if (amount === 0) break;
      for (const minion of targets) {
        minion.attack += amount;
        log(state, `GainedAttack #${minion.id} ${amount}`);
      }
      break;
    }
    case "destroy":
      mark(select(state, context, effect.target).filter(isMinionInPlay));
      break;
    case "buffHand":
    case "buff": {
      const covered: Entity[] = effect.type === "buff" ? select(state, context, effect.target) : player.hand;
      const attack = readAmount(state, context, effect.attack);
      const health = readAmount(state, context, effect.health);
      buff(state, covered.filter(isMinion), attack, health);
      break;
    }
    case "setPower":
      player.power = newPower(owner, registered(state, effect.card));
      log(state, `PowerSet ${owner} ${quote(effect.card)}`);
      break;
    case "createCard": {
      const card = cardOf(state, context, effect.card);
      const count = readCount(state, context, effect.count);
      if (card) for (let done = 0; done < count; done++) createInHand(state, owner, card, "Created");
      break;
    }
    case "spawnText": {
      const tile = tileOfSource(state, source);
      if (!tile || isFull(state.grid)) break;
      log(state, `Spawned ${locate(createThing(state.grid, wordForm(effect.word, "right"), tile))}`);
      break;
    }
    case "freeze":
      for (const minion of select(state, context, effect.target).filter(isMinionInPlay)) freeze(state, minion);
      break;
    case "giveKeyword":
      for (const minion of select(state, context, effect.target).filter(isMinionInPlay)) {
        giveKeyword(state, minion, effect.keyword);
      }
      break;
    case "silence":
      for (const minion of select(state, context, effect.target).filter(isMinionInPlay)) silence(state, minion);
      break;
  }
}
