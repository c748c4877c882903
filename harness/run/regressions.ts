import { basename } from "node:path";
import type { AnyCase } from "../core/case.js";
import { badInput } from "../core/errors.js";
import type { Loaded } from "../engines/game-module.js";
import { filesIn, readCase } from "../files/cases.js";

export interface Regressions {
  cases: { name: string; case: AnyCase }[];
  /** How many were of another game. */
  skipped: number;
}

/** A folder may serve several games. A case is skipped only if it is plain that it belongs to another. */
export async function readRegressions(folder: string, { game, named }: Loaded, builtIn: string): Promise<Regressions> {
  const all = await Promise.all(filesIn(folder, ".json").map(async (file) => ({ file, case: await readCase(file) })));
  const gameOf = (kept: (typeof all)[number]): string => kept.case.origin?.game ?? game.name;
  const own = all.filter((kept) => gameOf(kept) === game.name);
  const doubtful = all.find((kept) => !own.includes(kept) && gameOf(kept) !== builtIn);
  if (doubtful && game.name !== builtIn && (!named || own.length === 0)) {
    throw badInput(
      `${doubtful.file}: origin.game: is "${gameOf(doubtful)}", and this game is "${game.name}". If they are one game, give its module name: "${gameOf(doubtful)}". If not, keep each game's cases in a folder of its own.`,
    );
  }
  const cases = own.map(async ({ file }) => ({
    name: `regression-${basename(file, ".json")}`,
    case: await readCase(file, game),
  }));
  return { cases: await Promise.all(cases), skipped: all.length - own.length };
}
