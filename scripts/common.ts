import { join } from "node:path";
import { parseArgs } from "node:util";
import type { Case } from "../harness/core/case.js";
import { messageOf } from "../harness/core/errors.js";
import type { BuiltEngine } from "../harness/core/game.js";
import { checkedGame } from "../harness/core/game-check.js";
import { caseOf } from "../harness/core/generate.js";
import { expand, selectMechanics } from "../harness/core/mechanics.js";
import { PACKAGE } from "../harness/files/package.js";
import { isTrouble } from "../harness/run/night.js";
import { ENGINES } from "../spellgrid/engines.js";
import spellGrid from "../spellgrid/game.js";

export const DIFFRIG = join(PACKAGE.root, "dist/bin/diffrig.js");
export const GAME = checkedGame(spellGrid, "SpellGrid", "");

/** The case that `diffrig run` gives this seed by default, or with `--focus`. */
export function generator(focused?: string[]): (seed: number) => Case {
  const all = GAME.mechanics ?? [];
  const focus = focused?.flatMap((name) => expand(all, name, "--focus"));
  const options = { mechanics: selectMechanics(all), focus, size: "medium" } as const;
  return (seed) => caseOf(GAME, seed, options) as Case;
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
