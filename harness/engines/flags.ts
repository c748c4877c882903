import { DEFAULTS, type EngineOptions } from "../core/options.js";
import { limitsOf } from "./resolve.js";

const TEXTS = ["game", "a", "b", "c", "engine", "against", "repo", "build"] as const;

/** The flags with which `replay` runs the same engines. */
export function replayFlags(options: EngineOptions): string[] {
  const { timeoutMs } = limitsOf(options);
  const { plant = [], maxReply = DEFAULTS.maxReply, maxMemory = DEFAULTS.maxMemory } = options;
  return [
    ...TEXTS.flatMap((name) => (typeof options[name] === "string" ? [`--${name}`, options[name]] : [])),
    ...plant.flatMap((bug) => ["--plant", bug]),
    ...(timeoutMs === DEFAULTS.timeout ? [] : ["--timeout", `${timeoutMs}ms`]),
    ...(maxReply === DEFAULTS.maxReply ? [] : ["--max-reply", String(maxReply)]),
    ...(maxMemory === DEFAULTS.maxMemory ? [] : ["--max-memory", String(maxMemory)]),
  ];
}

/** The other way: the options that such flags stand for. */
export function optionsOf(flags: readonly string[]): EngineOptions {
  const all = (name: string): string[] => flags.filter((_, i) => i % 2 === 1 && flags[i - 1] === `--${name}`);
  return {
    ...Object.fromEntries(TEXTS.map((name) => [name, all(name)[0]])),
    plant: all("plant"),
    timeout: all("timeout")[0],
    maxReply: all("max-reply").map(Number)[0],
    maxMemory: all("max-memory").map(Number)[0],
  };
}
