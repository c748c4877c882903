import type { Mechanic } from "./mechanic.js";
import * as modules from "./mechanics/index.js";

/** By group, then by name: the order of every list and of the heat map. */
export const MECHANICS: readonly Mechanic[] = Object.values<Mechanic>(modules).sort((x, y) =>
  `${x.groups?.join()} ${x.name}` < `${y.groups?.join()} ${y.name}` ? -1 : 1,
);

const needs = new Map<string, readonly string[]>();

/** The mechanic, and all that it needs, directly or not. */
export function withNeeds(name: string): readonly string[] {
  const names = needs.get(name) ?? [
    name,
    ...(MECHANICS.find((mechanic) => mechanic.name === name)?.needs ?? []).flatMap(withNeeds),
  ];
  needs.set(name, names);
  return names;
}

/** For each stock card, the mechanics that name it. */
export const STOCK_OWNERS = new Map<string, string[]>();
for (const { name, stock = [] } of MECHANICS) {
  for (const card of stock) STOCK_OWNERS.set(card, [...(STOCK_OWNERS.get(card) ?? []), name]);
}
