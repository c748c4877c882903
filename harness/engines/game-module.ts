import { basename, extname, resolve } from "node:path";
import { badInput, messageOf } from "../core/errors.js";
import type { LoadedGame } from "../core/game.js";
import { checkedGame } from "../core/game-check.js";
import type { GameOptions } from "../core/options.js";
import { builtFile } from "../files/package.js";
import { folderWith } from "../files/project.js";
import { importable } from "./compile.js";
import { loadingToday } from "./game-environment.js";
import { defaultExportOf } from "./import-module.js";

/** Where a game came from. It is plain data, so that another thread or process can load the same game. */
export interface GameModule {
  /** As the user wrote it; absent for the built-in game. */
  given?: string;
  /** The user's file, and the file to import. They differ for TypeScript, which is compiled once for all threads and engines. */
  source: string;
  file: string;
}

export interface Loaded {
  game: LoadedGame;
  /** Absent for a game that was given as an object. */
  module?: GameModule;
  /** Whether the game has a `name` of its own. */
  named: boolean;
}

export async function locateGame(given: GameOptions["game"]): Promise<GameModule | undefined> {
  if (typeof given === "object") return undefined;
  const source = given === undefined ? builtFile("game.js") : findUpwards(given);
  return { given, source, file: await importable(source, given) };
}

/** With no argument, it loads the built-in game. */
export async function loadGame(
  given?: GameOptions["game"],
  located?: GameModule,
  loading = loadingToday,
): Promise<Loaded> {
  const module = located ?? (await locateGame(given));
  const where = module?.given ?? "game";
  const value = await (module
    ? loading(module.file, () => defaultExportOf(module.file))
    : Promise.resolve(given)
  ).catch((error) => {
    throw badInput(`${where}: cannot be loaded as a module: ${messageOf(error)}`);
  });
  const game = checkedGame(value, where, basename(where, extname(where)));
  const route = game.asPlayed && (game.route ?? (await loadGame()).game.route);
  if (route && game.asPlayed) game.route = { ...route, adapt: game.asPlayed };
  return { game, module, named: (value as { name?: string }).name !== undefined };
}

/** Parent folders are searched too, so that the game can be named alike from any folder of its project. */
function findUpwards(given: string): string {
  const folder = folderWith(given);
  if (folder === undefined) throw badInput(`${given}: cannot be loaded as a module: there is no such file`);
  return resolve(folder, given);
}
