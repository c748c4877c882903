import { existsSync, readdirSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { engineError } from "../core/errors.js";
import type { BuiltEngine } from "../core/game.js";
import { shellWord } from "../core/words.js";
import { builtFile } from "../files/package.js";
import { plant, readBug } from "./bugs.js";
import { fingerprint, withImports } from "./fingerprint.js";
import { filesDefining, functionsOf } from "./function-files.js";
import type { GameModule } from "./game-module.js";
import { codeNamedBy } from "./named-paths.js";
import { commandIn } from "./redirect.js";
import type { EngineSpec, Rig } from "./rig.js";
import { SETTINGS_VARIABLE } from "./tracing/record.js";
import type { Tree } from "./tree.js";

/** Memory outside the JavaScript heap, for Node itself and for buffers. */
const OFF_HEAP_MEGABYTES = 768;

/** The engines of one module share its files, which are listed once. */
const filesByModule = new WeakMap<GameModule, Promise<string[]>>();

const NODE = `exec ${shellWord(process.execPath)}`;

/** With a tree, the command runs that copy's files. */
export async function commandSpec(name: string, given: string, cwd?: string, tree?: Tree): Promise<EngineSpec> {
  const command = tree ? commandIn(tree, given, cwd) : given;
  const named = codeNamedBy(command, cwd);
  const home = cwd ?? (named.length > 0 ? dirname(named[named.length - 1]) : process.cwd());
  const files = await withImports(named);
  const record = { name, command: given, plants: [], fingerprint: fingerprint(files) };
  return { command, cwd, home, files, record };
}

export async function builtSpec(built: BuiltEngine, plants: string[] = []): Promise<EngineSpec> {
  const missing = [built.entry, built.bundle ?? built.entry].find((file) => !existsSync(join(built.root, file)));
  const advice = `Run "${built.build ?? "npm run build"}".`;
  if (missing) throw engineError(`${built.name} is not built: ${join(built.root, missing)} is missing. ${advice}`);
  const running = plant(built, await Promise.all(plants.map((name) => readBug(built, name))));
  const code = join(running.root, running.code);
  const files = readdirSync(code, { recursive: true, encoding: "utf8" }).filter((file) => /\.[cm]?js$/.test(file));
  const paths = [...files.sort().map((file) => join(code, file)), join(built.root, built.bundle ?? built.entry)];
  const program = programOf(running);
  const record = { name: built.name, command: `node ${built.entry} batch`, plants, fingerprint: fingerprint(paths) };
  return { built, running, program, command: `${program} batch`, home: built.root, files: paths, record };
}

export function programOf({ root, entry, bundle }: BuiltEngine): string {
  return `${NODE} ${shellWord(join(root, bundle ?? entry))}`;
}

/** A function engine in a process of its own, whose heap holds at most `heap` megabytes. */
export async function hostedSpec(name: string, key: string, module: GameModule, heap: number): Promise<EngineSpec> {
  // Stacks then name the TypeScript files, not the compiled one.
  const maps = module.file === module.source ? [] : ["--enable-source-maps"];
  const host = [`--max-old-space-size=${heap}`, ...maps, builtFile("host.js"), module.file, key]
    .map(shellWord)
    .join(" ");
  // To instrument an engine, Node loads its modules in a second thread, which needs as much again.
  const most = `(${heap + OFF_HEAP_MEGABYTES} \${${SETTINGS_VARIABLE}:+ + ${OFF_HEAP_MEGABYTES}})`;
  const files = await filesOf(module);
  const shown = `engines.${key} of ${module.given ?? relative(".", module.source)}`;
  const record = { name, command: shown, plants: [], fingerprint: fingerprint(files) };
  // If the limit cannot be set, the host finds that out and watches itself.
  const command = `ulimit -d $((1024 * ${most})) 2>/dev/null; ${NODE} ${host} $(( ${most} ))`;
  return { command, hosted: module.file, cwd: dirname(module.source), home: dirname(module.source), files, record };
}

export function filesOf(module: GameModule): Promise<string[]> {
  const files = filesByModule.get(module) ?? withImports([module.source]);
  filesByModule.set(module, files);
  return files;
}

export function inlineSpec(name: string, key: string): EngineSpec {
  const record = { name, command: `engines.${key}, in the caller's process`, plants: [], fingerprint: "" };
  return { command: "", inline: key, files: [], record };
}

/** A process loads a file once, so it is also hashed once. */
const printsByFile = new Map<string, Promise<string>>();

/** Records each engine of a game object by its functions' text, their files and the game's, and what those import. */
export async function fingerprintInline({ game, engines }: Rig, given: unknown): Promise<void> {
  for (const { inline, record } of engines) {
    if (inline === undefined) continue;
    const functions = functionsOf(game.engines?.[inline]);
    const prints = filesDefining([...functions, ...functionsOf(given)]).map((file) => {
      const print = printsByFile.get(file) ?? withImports([file]).then(fingerprint);
      printsByFile.set(file, print);
      return print;
    });
    record.fingerprint = fingerprint([], [...(await Promise.all(prints)), ...functions].join("\n"));
  }
}
