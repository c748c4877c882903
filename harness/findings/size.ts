import type { AnyCase } from "../core/case.js";
import type { LoadedGame } from "../core/game.js";
import { inHook } from "../core/hooks.js";
import { firstDifference } from "../core/lines.js";
import { writtenCase } from "../core/written.js";

export function textOf(given: AnyCase): string {
  const { setup, script, before, valueTypes } = writtenCase(given);
  return JSON.stringify([setup, script, before, ...(valueTypes ? [valueTypes] : [])]);
}

export function drawsOf({ origin }: AnyCase): number[] {
  return origin?.draws ? origin.draws.split(" ").map(Number) : [];
}

export function drawsText(draws: readonly number[]): string {
  return draws.map((draw) => (Object.is(draw, -0) ? "-0" : draw)).join(" ");
}

/** Compared from the left: earlier cases, commands, the setup's parts, characters. */
export function sizeOf(game: Pick<LoadedGame, "parts">, measured: AnyCase, text = textOf(measured)): number[] {
  const all = [...(measured.before ?? []), measured];
  const sum = (counts: number[]): number => counts.reduce((total, n) => total + n, 0);
  const partsOf = ({ setup }: AnyCase): number =>
    sum(Object.values(inHook("parts", measured.origin, () => game.parts?.(setup)) ?? {}));
  return [all.length - 1, sum(all.map(({ script }) => script.length)), sum(all.map(partsOf)), text.length];
}

export function bySize(first: readonly number[], second: readonly number[]): number {
  const at = firstDifference(first, second);
  return (first[at] ?? 0) - (second[at] ?? 0);
}
