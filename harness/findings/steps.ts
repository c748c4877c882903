import type { AnyCase } from "../core/case.js";
import type { LoadedGame } from "../core/game.js";
import { takesPureFunctions } from "../core/make.js";

/** What the rig can tell of a step without knowing the game. */

/** If more verbs than this can stand in for one, it is no part of a cause. */
export const MOST_ALTERNATIVES = 2;

const VERB = /^[A-Za-z_$][A-Za-z_$.-]+(?=\s|$)/;

/** The word that says what a step does: `add` of "add 13", of ["add", 13] and of {"op": "add"}. Empty if it has none. */
export function verbOf(game: LoadedGame, step: unknown): string {
  // A pure function's input has no verb, even if it starts with a word.
  if (takesPureFunctions(game)) return "";
  const fields = typeof step === "object" && step !== null ? Object.values(step) : [step];
  const word = Array.isArray(step) ? step[0] : fields.find((field) => typeof field === "string");
  return typeof word === "string" ? (VERB.exec(word)?.[0] ?? "") : "";
}

export function verbsOf(game: LoadedGame, { script }: AnyCase): string[] {
  return script.map((step) => verbOf(game, step));
}

/** A number in a JSON value, or standing as a word in one of its strings, with the value that another number there gives. */
export type NumberPlace = { value: number; put(other: number): unknown };

export function numbersInText(text: string): NumberPlace[] {
  return [...text.matchAll(/(?<![\w.])-?\d+(\.\d+)?(?![\w.])/g)].map(({ 0: digits, index }) => ({
    value: Number(digits),
    put: (other) => text.slice(0, index) + other + text.slice(index + digits.length),
  }));
}
