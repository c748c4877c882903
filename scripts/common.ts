import { join } from "node:path";
import { parseArgs } from "node:util";
import type { Case } from "../harness/core/case.js";
import { choiceOf } from "../harness/core/choices.js";
import { isTrouble, messageOf } from "../harness/core/errors.js";
import type { BuiltEngine } from "../harness/core/game.js";
import { checkedGame } from "../harness/core/game-check.js";
import { make } from "../harness/core/make.js";
import { PACKAGE } from "../harness/files/package.js";
import { ENGINES } from "../spellgrid/engines.js";
import spellGrid from "../spellgrid/game.js";

export const DIFFRIG = join(PACKAGE.root, "dist/bin/diffrig.js");
export const GAME = checkedGame(spellGrid, "SpellGrid", "");

/** The case that `diffrig run` gives this seed by default, or with `--focus`. */
export function generator(focus?: string[]): (seed: number) => Promise<Case> {
  const options = choiceOf({ focus });
  const noMoves = (): never => {
    throw new Error("SpellGrid's cases ask for no legal moves");
  };
  return (seed) => make(GAME, { seed, options }, noMoves) as Promise<Case>;
}

export function firstCases(count: number): Promise<Case[]> {
  return Promise.all(firstSeeds(count).map(generator()));
}

export function requestLines(cases: readonly Case<unknown>[]): string {
  return cases.map(({ setup, script }, id) => `${JSON.stringify({ id, setup, script })}\n`).join("");
}

export function firstSeeds(count: number): number[] {
  return Array.from({ length: count }, (_, i) => i + 1);
}

/** Reads the arguments of a script that works on one engine. From here on, bad input ends it with a message and exit code 2. */
export function readArguments<K extends string>(
  script: string,
  defaults: Record<K, string>,
): { engine: BuiltEngine; options: Record<K, string> } {
  const entries = Object.entries<string>(defaults);
  const usage = `Usage: npm run ${script} -- a|b ${entries.map(([name, value]) => `[--${name} ${value || "TEXT"}]`).join(" ")}`;
  const refuse = (message: unknown): never => {
    console.error(message);
    process.exit(2);
  };
  process.on("uncaughtException", (error) => refuse(isTrouble(error) ? error.message : error));
  try {
    const options = Object.fromEntries(
      entries.map(([name, value]) => [name, { type: "string", default: value } as const]),
    );
    const { values, positionals } = parseArgs({ allowPositionals: true, options });
    const [side] = positionals;
    return side === "a" || side === "b"
      ? { engine: ENGINES[side], options: values as Record<K, string> }
      : refuse(usage);
  } catch (error) {
    return refuse(`${messageOf(error)}\n${usage}`);
  }
}
