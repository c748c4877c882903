/** Sets a project up for a nightly run. It overwrites nothing. */

import { appendFileSync, existsSync, lstatSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { badInput } from "../core/errors.js";
import { DEFAULTS } from "../core/options.js";
import { commandLine } from "../core/site.js";
import { readJson, readText, writeText, writing } from "../files/json.js";
import { folderWith, gameFileHere, siteHere } from "../files/project.js";
import { starterGame } from "./starter.js";
import { nameOf, type Project, workflowText } from "./workflow.js";

/** By lock file: how the package manager installs, and how it runs an installed program and never fetches one. */
const MANAGERS = {
  "package-lock.json": { name: "npm", install: "npm ci", exec: "npx --no-install" },
  "pnpm-lock.yaml": { name: "pnpm", install: "corepack enable && pnpm install --frozen-lockfile", exec: "pnpm exec" },
  "yarn.lock": { name: "yarn", install: "corepack enable && yarn install --frozen-lockfile", exec: "yarn" },
};
const NO_LOCK = { ...MANAGERS["package-lock.json"], install: "npm install" };

type Manifest = Partial<Record<"scripts" | "dependencies" | "devDependencies", Record<string, string>>>;

/** Returns what it has done and what comes next, as lines for the user. */
export function initProject(given: { game?: string }): string[] {
  if (given.game !== undefined && !existsSync(given.game))
    throw badInput(`--game: ${given.game}: there is no such file`);
  const top = folderWith(".git");
  const owner = folderWith("package.json");
  const manifest = ((owner && readJson(join(owner, "package.json"))) || {}) as Manifest;
  const ignored = existsSync(".gitignore") ? readText(".gitignore", { fatal: false }) : "";
  const isTypeScript = existsSync("tsconfig.json");
  const starter = `starter.game.${isTypeScript ? "ts" : "mjs"}`;
  const game = relative(".", given.game ?? gameFileHere() ?? starter);
  const project = { game, folder: relative(top ?? ".", "."), ...setupOf(manifest) };
  const workflow = relative(".", join(top ?? ".", ".github/workflows", `${nameOf(project)}.yml`));
  const site = { program: siteHere().program };
  const isListed = manifest.dependencies?.diffrig ?? manifest.devDependencies?.diffrig;
  return [
    created(game, starterGame(isTypeScript)),
    created(workflow, workflowText(project)),
    ignoreOutput(ignored),
    ...(top ? [] : ['This is no git repository. Run "git init", since only commits tell a new bug from an old one.']),
    ...(isListed
      ? []
      : ["The workflow needs diffrig among the dependencies in package.json, and it is not there yet."]),
    "",
    ...(game === starter ? [`Put your own two implementations into ${game}. It runs as it is, too.`] : []),
    `Next: ${commandLine(site, "nightly", "--game", game)}`,
  ];
}

function setupOf({ scripts }: Manifest): Pick<Project, "setup" | "exec"> {
  const { name, install, exec } = Object.entries(MANAGERS).find(([lock]) => folderWith(lock))?.[1] ?? NO_LOCK;
  return { setup: [install, ...(scripts?.build ? [`${name} run build`] : [])], exec };
}

function created(file: string, text: string): string {
  if (existsSync(dirname(file)) && lstatSync(file, { throwIfNoEntry: false }))
    return `Kept ${file}, which is there already.`;
  writeText(file, text);
  return `Wrote ${file}.`;
}

function ignoreOutput(text: string): string {
  const line = `${DEFAULTS.out}/`;
  if (RegExp(`^(/|\\*\\*/)?${DEFAULTS.out}/?\\s*$`, "m").test(text))
    return `Kept .gitignore, which has ${line} already.`;
  const end = text.includes("\r\n") ? "\r\n" : "\n";
  writing(".gitignore", () => appendFileSync(".gitignore", `${/[^\n]$/.test(text) ? end : ""}${line}${end}`));
  return `Added ${line} to .gitignore.`;
}
