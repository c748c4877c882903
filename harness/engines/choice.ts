/** One engine as the game and the options name it, and what it takes to start it: in the checkout, or in a copy. */

import { existsSync, realpathSync } from "node:fs";
import { relative, resolve } from "node:path";
import { badInput, engineError } from "../core/errors.js";
import type { BuiltEngine, EngineSource, ProgramEngine } from "../core/game.js";
import { isProgram } from "../core/make.js";
import type { Project } from "./builds.js";
import { importable } from "./compile.js";
import { withOwnEnvFiles } from "./env-files.js";
import { withImports } from "./fingerprint.js";
import { environmentAfter, givenEnvironment, loadingIn } from "./game-environment.js";
import { type GameModule, loadGame } from "./game-module.js";
import { topOf } from "./git.js";
import { codeNamedBy, withHome } from "./named-paths.js";
import { pathWithTwins } from "./path-links.js";
import { plainProgram } from "./plain-program.js";
import { environmentIn, refusePathsBack, settingsIn } from "./redirect.js";
import type { EngineSpec } from "./rig.js";
import { builtSpec, commandSpec, filesOf, hostedSpec, inlineSpec } from "./spec.js";
import { inRepository, isInside, type Tree } from "./tree.js";

export interface Choice {
  name: string;
  key: string;
  /** For a plain program, its text. */
  source: Exclude<EngineSource, ProgramEngine>;
  /** Whether the game's own engine in this place is a plain program. A command that replaces it is one too. */
  isProgram?: boolean;
  /** The module that gives it. There is none for a flag's command, or a game object. */
  module?: GameModule;
  /** The folder that it runs in, if that is not the current one. */
  cwd?: string;
  /** Whether the game's own engine in this place has `moves`. A command that replaces it is asked for them too. */
  listsMoves?: boolean;
  /** The heap of a function engine, in MiB. */
  heap: number;
}

export const isBuilt = (source?: EngineSource): source is BuiltEngine =>
  typeof source === "object" && "entry" in source;

export function unwrapped(source?: EngineSource): Choice["source"] | undefined {
  return isProgram(source) ? source.program : source;
}

export function folderOf({ source, cwd = "." }: Choice): string {
  const folder = resolve(isBuilt(source) ? source.root : cwd);
  return existsSync(folder) ? realpathSync(folder) : folder;
}

/** Where the engine lies, and the files that it runs today. */
export async function projectOf(choice: Choice): Promise<Project> {
  const { source, name, module } = choice;
  const folder = folderOf(choice);
  if (isBuilt(source) && folder.includes("/node_modules/"))
    throw badInput(`--repo: ${name} is installed without its history; name a checkout of it`);
  const top = await topOf(folder);
  if (isBuilt(source)) return { top, folder, build: source.build, files: [] };
  if (typeof source === "string") {
    const files = await withImports(codeNamedBy(source, folder));
    const paths = (withHome(source).match(/[^\s'"=:]+/g) ?? []).map((word) => resolve(folder, word)).filter(existsSync);
    // A command that names no file, such as `make run`, may well use those of its folder.
    const isOutside = files.length > 0 && ![...files, ...paths].some((path) => inRepository(path, top));
    return { top, folder, files, isOutside };
  }
  if (!module) throw badInput("a function engine has a history only if its game is given as a module");
  if (!isInside(realpathSync(module.source), top))
    throw badInput(`--repo: ${name} is a function of ${module.source}, which is not in ${top}`);
  return { top, folder, files: await filesOf(module) };
}

export async function specOf(choice: Choice, plants: string[], tree?: Tree): Promise<EngineSpec> {
  const { name, key, source, module, cwd, heap, listsMoves } = choice;
  if (isBuilt(source)) return builtSpec(source, plants);
  if (typeof source === "string") {
    const spec = await commandSpec(name, source, cwd, tree);
    return { ...spec, listsMoves, plain: choice.isProgram ? plainProgram(spec.command) : undefined };
  }
  return { ...(module ? await hostedSpec(name, key, module, heap) : inlineSpec(name, key)), listsMoves };
}

/** The engine in a copy of its repository. If the copy `isOlder`, its command is the one that its own game gives. */
export async function specIn(tree: Tree, choice: Choice, plants: string[], isOlder = false): Promise<EngineSpec> {
  const cwd = tree.at(folderOf(choice));
  if (!existsSync(cwd)) throw engineError(`it has no folder ${relative(tree.top, folderOf(choice))}`);
  if (isBuilt(choice.source)) return builtSpec({ ...choice.source, root: cwd }, plants);
  const isCommand = typeof choice.source === "string";
  const module = choice.module && (await moduleIn(tree, choice.module));
  if (choice.module && !module && !isCommand)
    throw engineError(`it has no game file ${relative(tree.top, realpathSync(choice.module.source))}`);
  const here = tree.at(process.cwd());
  const hasOwnGame = module !== undefined && (isOlder || !isCommand);
  // A command of no game has the variables of today's.
  const given = await withOwnEnvFiles(tree, hasOwnGame ? givenEnvironment() : process.env);
  const loaded = hasOwnGame ? await environmentAfter(module.file, existsSync(here) ? here : cwd, given) : given;
  const own = { ...loaded, PATH: pathWithTwins(tree, loaded.PATH) };
  const source =
    module && isOlder && isCommand
      ? unwrapped((await loadGame(undefined, module, (_, load) => loadingIn(own, load))).game.engines?.[choice.key])
      : choice.source;
  if (!source) throw engineError(`its game has no engine "${choice.key}"`);
  const spec = await specOf({ ...choice, source, module, cwd }, plants, tree);
  // Such an engine would run today's code at every commit, and always agree with itself.
  const todays = spec.files.find((file) => tree.at(realpathSync(file)) !== realpathSync(file));
  if (todays) throw engineError(`it loads ${todays} from the checkout; name that file by a relative path`);
  // A game's module may hold commands, whose paths are led into the copy.
  const isOwn = (file: string): boolean => file !== module?.source && !file.includes("/node_modules/");
  if (isOlder) refusePathsBack(tree, spec.files.filter(isOwn));
  const plain = spec.plain && {
    ...spec.plain,
    settings: { ...settingsIn(tree, own), ...spec.plain.settings },
    copy: { top: tree.top, root: tree.root },
  };
  return { ...spec, plain, root: tree.root, command: environmentIn(tree, own) + spec.command };
}

/** The copy of a user's game module in that tree, if it has one. */
async function moduleIn(tree: Tree, module: GameModule): Promise<GameModule | undefined> {
  const own = realpathSync(module.source);
  const source = tree.at(own);
  if (module.given === undefined || source === own || !existsSync(source)) return undefined;
  return { ...module, source, file: await importable(source, module.given) };
}
