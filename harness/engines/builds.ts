/** Builds an engine's project in a copy of its repository. The repository is only read. */
import { hash } from "node:crypto";
import { existsSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { engineError } from "../core/errors.js";
import { cachedBuild } from "./build-cache.js";
import { runCommand } from "./command.js";
import { envFilesIn, lendEnvFiles, withOwnEnvFiles } from "./env-files.js";
import { fingerprint } from "./fingerprint.js";
import { givenEnvironment } from "./game-environment.js";
import { commitAt, submodulesOf } from "./git.js";
import { filesNamedBy } from "./named-paths.js";
import { outputsOf } from "./outputs.js";
import {
  askedIn,
  installedIn,
  installScripts,
  lendPackages,
  linkOuterPackages,
  otherPackages,
  stampOf,
} from "./packages.js";
import { writeGuard } from "./python-guard.js";
import { otherPins } from "./python-pins.js";
import { scratchFolder } from "./reaper.js";
import { commandIn, environmentIn } from "./redirect.js";
import { foldersUpFrom, isInside, Tree } from "./tree.js";
import { environmentStamp, lendEnvironments } from "./venv.js";

const BUILD_TIMEOUT_MS = 30 * 60_000;
const MANIFESTS = ["package.json", "Makefile", "Cargo.toml", "go.mod", "pyproject.toml", "CMakeLists.txt"];

/** An engine's folder in a git repository, and the command that builds it. */
export interface Project {
  top: string;
  folder: string;
  build?: string;
  /** The files that the engine runs today. */
  files: readonly string[];
  /** The commands of the game's engines. */
  commands?: readonly string[];
  /** Whether it names files, and none of this repository. */
  isOutside?: boolean;
}

/** The project as built at that commit. `lacks` says why it has no packages, if so. */
export async function treeAt(
  project: Project,
  commit: string,
  signal?: AbortSignal,
): Promise<{ tree: Tree; lacks?: string }> {
  const { top, folder, build, files } = project;
  const installed = await installedIn(top);
  const isUsed = (one: string): boolean => isInside(folder, one) || installed.includes(join(one, "node_modules"));
  const outputs = outputsFor(project);
  const pins = await otherPins(top, commit);
  const stamps = [
    stampOf(installed),
    await askedIn(top),
    environmentStamp(outputs),
    fingerprint(await envFilesIn(top)),
    pins,
  ];
  const given = [top, folder, build, outputs, stamps, await submodulesOf(top)];
  const key = hash("sha1", JSON.stringify(given)).slice(0, 8);
  const lacksIn = async (tree: Tree): Promise<string | undefined> => {
    const other = (await otherPackages(tree, commit, isUsed)).find(({ install }) => !install);
    return other && `its ${other.file} asks for other packages than today's, and it has no lock file`;
  };
  const make = async (root: string): Promise<void> => {
    const tree = new Tree(root, top, outputs);
    await tree.checkOut(commit, signal);
    const others = await otherPackages(tree, commit, isUsed);
    const kept = installed.filter((one) => !others.some((other) => isInside(one, other.folder)));
    await tree.initialize(commit);
    await furnish(tree, kept, build, signal);
    const failed = new Map<string, unknown>();
    for (const { folder: where, install, tarballs } of others) {
      tree.linkOutside(tarballs);
      if (install) await shell(tree, install, where, signal).catch((error) => failed.set(where, error));
      if (failed.has(where)) rmSync(tree.at(join(where, "node_modules")), { recursive: true, force: true });
    }
    // A build command may have its own way to install them.
    await buildIn(tree, project, signal).catch((error) => Promise.reject([...failed.values(), error][0]));
    for (const [where, error] of failed) if (!existsSync(tree.at(join(where, "node_modules")))) throw error;
    // The build itself may use today's tools.
    writeGuard(tree, pins);
  };
  const tree = new Tree(await cachedBuild(`${commit}-${key}`, make, signal), top, outputs);
  tree.linkOutside(files);
  return { tree, lacks: await lacksIn(tree) };
}

/** The project as it is now, built. */
export async function workingTree(project: Project, signal?: AbortSignal): Promise<Tree> {
  const tree = new Tree(scratchFolder(), project.top, outputsFor(project));
  await tree.copyCheckout(signal);
  const { commit } = await commitAt(project.top);
  if (commit) await tree.initialize(commit);
  await furnish(tree, await installedIn(project.top), project.build, signal);
  await buildIn(tree, project, signal);
  return tree;
}

function outputsFor({ top, folder, build = "", commands = [] }: Project): string[] {
  return outputsOf(top, folder, [build, ...commands]);
}

/** Gives a copy all that it needs besides its files. `installed` has the folders of npm packages that it may share. */
async function furnish(tree: Tree, installed: readonly string[], build?: string, signal?: AbortSignal): Promise<void> {
  await lendPackages(tree, installed, signal);
  linkOuterPackages(tree);
  await lendEnvFiles(tree);
  await lendEnvironments(tree);
  writeGuard(tree);
  for (const [script, where] of installScripts(tree, installed, build)) await shell(tree, script, where, signal);
}

async function buildIn(tree: Tree, { top, folder, build }: Project, signal?: AbortSignal): Promise<void> {
  if (!build) return;
  // A game may lie in `test/`, below the folder that its build is meant for.
  const around = foldersUpFrom(folder).filter((one) => isInside(one, top));
  const named = (one: string): number => filesNamedBy(build, tree.at(one)).length;
  const most = Math.max(...around.map(named));
  const fitting = around.filter((one) => named(one) === most);
  const isProject = (one: string): boolean => MANIFESTS.some((name) => existsSync(tree.at(join(one, name))));
  await shell(tree, build, fitting.find(isProject) ?? fitting[0], signal);
}

async function shell(tree: Tree, command: string, folder: string, signal?: AbortSignal): Promise<void> {
  const cwd = tree.at(folder);
  if (!existsSync(cwd)) throw engineError(`it has no folder ${relative(tree.top, folder)}`);
  const options = { shell: true, cwd, timeout: BUILD_TIMEOUT_MS, signal };
  // Git must not find a repository around the copy, and these tools must not install into the user's conda environment.
  const conda = /\b(uv|poetry|maturin) /.test(command) ? { CONDA_PREFIX: undefined } : {};
  const env = { ...(await withOwnEnvFiles(tree, givenEnvironment())), ...conda, GIT_CEILING_DIRECTORIES: tree.root };
  const { stderr, failure } = await runCommand(
    `exec >&2; ${environmentIn(tree, env)}${commandIn(tree, command, cwd)}`,
    [],
    options,
  );
  if (failure)
    throw engineError(
      `"${command}" ${failure} in ${relative(tree.top, folder) || "the top folder"}\n${stderr.slice(-1000)}`,
    );
}
