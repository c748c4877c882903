import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Loader, Plugin } from "esbuild";
import { badInput, messageOf } from "../core/errors.js";
import type { LoadedGame } from "../core/game.js";
import { checkedGame } from "../core/game-check.js";
import type { GameOptions } from "../core/options.js";
import { builtFile } from "../files/package.js";
import { scratchFolder } from "./reaper.js";

/** Where a game came from. It is plain data, so that another thread or process can load the same game. */
export interface GameModule {
  /** As the user wrote it; absent for the built-in game. */
  given?: string;
  /** The user's file. */
  source: string;
  /** The file to import: the source, or the JavaScript made from it. */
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
  if (given === undefined) return { source: builtFile("game.js"), file: builtFile("game.js") };
  const source = findUpwards(given);
  return { given, source, file: await importable(source, given) };
}

export async function loadGame(given: GameOptions["game"], located?: GameModule): Promise<Loaded> {
  const module = located ?? (await locateGame(given));
  const where = module?.given ?? "game";
  let value: { name?: string } | undefined = typeof given === "object" ? given : undefined;
  try {
    if (module) value = (await import(pathToFileURL(module.file).href)).default;
  } catch (error) {
    throw badInput(`${where}: cannot be loaded as a module: ${messageOf(error)}`);
  }
  return { game: checkedGame(value, where, basename(where, extname(where))), module, named: value?.name !== undefined };
}

/** So that a report's replay command works from the report's own folder, inside the project. */
function findUpwards(given: string): string {
  for (let folder = process.cwd(); ; folder = dirname(folder)) {
    if (existsSync(resolve(folder, given))) return resolve(folder, given);
    if (folder === dirname(folder)) throw badInput(`${given}: cannot be loaded as a module: there is no such file`);
  }
}

/** Returns a file that Node can import. TypeScript is compiled once, and every thread and engine then loads the result. */
export async function importable(source: string, where = source): Promise<string> {
  if (!/\.[cm]?tsx?$/.test(source)) return source;
  const { build } = await import("esbuild");
  const outfile = join(scratchFolder(), "game.mjs");
  const keepPlaces: Plugin = {
    name: "keep-places",
    setup({ onResolve, onLoad, resolve: find }) {
      // What is not TypeScript stays where it is, and Node loads it from there.
      onResolve({ filter: /./ }, async ({ path, kind, resolveDir, pluginData }) => {
        if (pluginData || kind === "entry-point") return undefined;
        const found = await find(path, { kind, resolveDir, pluginData: true });
        if (found.external || found.errors.length > 0 || /\.([cm]?tsx?|json)$/.test(found.path)) return found;
        return { path: kind === "require-call" ? found.path : pathToFileURL(found.path).href, external: true };
      });
      onLoad({ filter: /\.[cm]?tsx?$/ }, ({ path }) => {
        const places: Record<string, string> = {
          url: pathToFileURL(path).href,
          dirname: dirname(path),
          filename: path,
        };
        const contents = readFileSync(path, "utf8").replace(/import\.meta\.(url|dirname|filename)\b/g, (_, field) =>
          JSON.stringify(places[field]),
        );
        return { contents, loader: (path.endsWith("x") ? "tsx" : "ts") satisfies Loader };
      });
    },
  };
  try {
    await build({
      entryPoints: [source],
      outfile,
      bundle: true,
      platform: "node",
      format: "esm",
      target: "node20",
      conditions: [],
      mainFields: ["main"],
      sourcemap: true,
      logLevel: "silent",
      plugins: [keepPlaces],
    });
  } catch (error) {
    throw badInput(`${where}: cannot be compiled: ${messageOf(error)}`);
  }
  return outfile;
}
