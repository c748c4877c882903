import { hash } from "node:crypto";
import { relative } from "node:path";
import type { AnyCase } from "../core/case.js";
import { badInput } from "../core/errors.js";
import { jsonOf } from "../core/written.js";
import { type Loaded, loadGame } from "../engines/game-module.js";
import { filesIn, readCase } from "../files/cases.js";
import { type Source, storedCase } from "./sources.js";

export interface Regressions {
  source: Source;
  cases: AnyCase[];
  /** How many were of another game. */
  skipped: number;
  /** A hash of the cases, if there are any. */
  digest?: string;
}

/** A folder may serve several games. A case is skipped if it is the built-in game's, or if the folder also has cases of this named game. */
export async function readRegressions(folder: string, { game, named }: Loaded): Promise<Regressions> {
  const all = await Promise.all(
    filesIn(folder, ".json", { recursive: true }).map(async (file) => ({ file, case: await readCase(file) })),
  );
  const gameOf = (kept: (typeof all)[number]): string => kept.case.origin?.game ?? game.name;
  const own = all.filter((kept) => gameOf(kept) === game.name);
  const builtIn = own.length < all.length ? (await loadGame()).game.name : undefined;
  const doubtful = all.find((kept) => !own.includes(kept) && gameOf(kept) !== builtIn);
  if (doubtful && game.name !== builtIn && (!named || own.length === 0)) {
    throw badInput(
      `${doubtful.file}: origin.game: is "${gameOf(doubtful)}", and this game is "${game.name}". If they are one game, give its module name: "${gameOf(doubtful)}". If not, keep each game's cases in a folder of its own.`,
    );
  }
  const names = own.map(({ file }) => relative(folder, file).slice(0, -".json".length).replaceAll("/", "-"));
  const cases = own.map(async ({ file }, i) => {
    // Each name is a folder of the run, on a disk that may not tell letter cases apart.
    const isFirst = names.findIndex((name) => name.toLowerCase() === names[i].toLowerCase()) === i;
    return storedCase(`regression-${names[i]}${isFirst ? "" : `~${i}`}`, await readCase(file, game));
  });
  const kept = own.map((one) => one.case);
  const texts = kept.map((one) => jsonOf(one)).sort();
  const digest = texts.length > 0 ? hash("sha1", texts.join()).slice(0, 12) : undefined;
  return { source: await Promise.all(cases), cases: kept, skipped: all.length - own.length, digest };
}
