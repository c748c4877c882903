import { badInput } from "./errors.js";
import type { Mechanic } from "./game.js";

/** The mechanic and all that it needs, directly or not. */
export function withNeeds(all: readonly Mechanic[], name: string): string[] {
  const needs = all.find((mechanic) => mechanic.name === name)?.needs ?? [];
  return [name, ...needs.flatMap((needed) => withNeeds(all, needed))];
}

/** The mechanics that `--only` and `--without` leave. Choosing one adds what it needs, and leaving one out drops what needs it. */
export function selectMechanics(all: readonly Mechanic[], only?: string[], without: string[] = []): string[] {
  if (!only && without.length === 0) return all.map(({ name }) => name);
  const needsOf = (name: string): string[] => withNeeds(all, name);
  const banned = new Set(without.flatMap((name) => expand(all, name, "--without")));
  const asked = only?.flatMap((name) => expand(all, name, "--only")) ?? all.map(({ name }) => name);
  const kept = new Set(asked.map(needsOf).flatMap((names) => (names.some((name) => banned.has(name)) ? [] : names)));
  // A game with only one mechanic may run without it. In any other, an empty choice is a mistake.
  if (all.length > 1 && kept.size === 0) throw badInput("--only and --without leave no mechanic");
  return all.map(({ name }) => name).filter((name) => kept.has(name));
}

/** The names of the mechanics that one name stands for: its own, or those of its group. */
export function expand(all: readonly Mechanic[], name: string, option: string): string[] {
  const named = all.filter((mechanic) => mechanic.name === name || mechanic.groups?.includes(name));
  if (named.length > 0) return named.map((mechanic) => mechanic.name);
  const groups = [...new Set(all.flatMap((mechanic) => mechanic.groups ?? []))];
  const list = (names: string[]): string => names.join(", ") || "none";
  throw badInput(
    `${option}: no mechanic or group is named "${name}"\nGroups: ${list(groups)}\nMechanics: ${list(all.map((mechanic) => mechanic.name))}`,
  );
}
