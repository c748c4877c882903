import { selectMechanics } from "../../harness/core/mechanics.js";
import { DEFAULT_LIMITS, Request } from "../../harness/engines/engine.js";
import { withEngine } from "../../harness/engines/open.js";
import spellGrid from "../../spellgrid/game.js";

export const LIMITS = { ...DEFAULT_LIMITS, timeoutMs: 120_000 };
export const optionsFor = (only?: string[], without?: string[]) => ({
  mechanics: selectMechanics(spellGrid.mechanics, only, without),
  size: "medium" as const,
});
export const range = (count: number) => Array.from({ length: count }, (_, i) => i + 1);

/** One process's answers to these cases, each after the cases that it wants first. */
export function answersOf(command: string, cases) {
  return withEngine({ command }, LIMITS, (engine) => {
    const ask = ({ setup, script }) => engine.ask(new Request({ setup, script }));
    return Promise.all(cases.map((one) => [...(one.before ?? []), one].map(ask).at(-1)));
  });
}
