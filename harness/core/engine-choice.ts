import { DEFAULTS, type EngineOptions } from "./options.js";
import type { EngineChoice } from "./result.js";
import { positiveDuration, read } from "./values.js";

/** Picks the engines' options out of a call's. A game that was given as an object has no name to record. */
export function engineChoiceOf(given: EngineOptions): EngineChoice {
  const { a, b, c, engine, against, repo, build, plant, maxReply, maxMemory } = given;
  const game = typeof given.game === "string" ? given.game : undefined;
  const timeout = read("timeout", given.timeout, positiveDuration);
  const fields = Object.entries({ game, a, b, c, engine, against, repo, build, plant, timeout, maxReply, maxMemory });
  const defaults: Record<string, unknown> = DEFAULTS;
  return Object.fromEntries(fields.filter(([name, value]) => value !== undefined && value !== defaults[name]));
}

/** The flags with which `replay` runs the same engines. */
export function replayFlags(given: EngineOptions): string[] {
  return Object.entries(engineChoiceOf(given)).flatMap(([name, value]) => {
    const flag = `--${name.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`)}`;
    return [value].flat().flatMap((one) => [flag, name === "timeout" ? `${one}ms` : String(one)]);
  });
}
