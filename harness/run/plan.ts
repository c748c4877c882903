import { isDeepStrictEqual } from "node:util";
import type { Plan } from "./result.js";

/** The first thing in which two plans ask for different work, the shard aside. */
export function planDifference(first: Plan, second: Plan): string | undefined {
  const aspects = ({ game, generator, engines, seeds, options, relationsEvery }: Plan): Record<string, unknown> => ({
    game,
    "generator version": generator,
    "engine a": engines.a,
    "engine b": engines.b,
    seeds,
    size: options.size,
    mechanics: options.mechanics,
    "card folder": options.cards ?? null,
    "--relations": relationsEvery,
  });
  const [mine, theirs] = [aspects(first), aspects(second)];
  const name = Object.keys(mine).find((key) => !isDeepStrictEqual(mine[key], theirs[key]));
  return name && `${name}: ${JSON.stringify(mine[name])} against ${JSON.stringify(theirs[name])}`;
}
