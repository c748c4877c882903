import { join } from "node:path";
import type { Case } from "../harness/core/case.js";
import { checkedGame } from "../harness/core/game-check.js";
import { caseOf } from "../harness/core/generate.js";
import { selectMechanics } from "../harness/core/mechanics.js";
import { PACKAGE } from "../harness/files/package.js";
import spellGrid from "../spellgrid/game.js";

export const DIFFRIG = join(PACKAGE.root, "dist/bin/diffrig.js");

/** The case that `diffrig run` gives this seed by default, or with `--only`. */
export function generator(only?: string[]): (seed: number) => Case {
  const game = checkedGame(spellGrid, "SpellGrid", "");
  const options = { mechanics: selectMechanics(spellGrid.mechanics ?? [], only), size: "medium" } as const;
  return (seed) => caseOf(game, seed, options) as Case;
}

export function requestLines(cases: readonly Case<unknown>[]): string {
  return cases.map(({ setup, script }, id) => `${JSON.stringify({ id, setup, script })}\n`).join("");
}

export function firstSeeds(count: number): number[] {
  return Array.from({ length: count }, (_, i) => i + 1);
}
