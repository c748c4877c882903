// A user's repository with the rig installed, and two engines whose second can be given bugs.
import { mkdirSync, symlinkSync } from "node:fs";
import { execa } from "execa";
import { DIFFRIG, ROOT } from "./cli.js";
import { Repo } from "./repo.js";

/** A seed's input is its last two digits, so seed 13 of any night meets a bug at 13. */
export const GAME = `import { port } from "./port.mjs";
export default { generate: (seed) => seed % 100, engines: { old: (n) => 2 * n, port } };`;

export const portWith = (...wrongAt: number[]) =>
  `export function port(n) {\n${wrongAt.map((n) => `  if (n === ${n}) return { at${n}: true };\n`).join("")}  return n + n;\n}\n`;

/** The tests may run on GitHub themselves. */
const OFF_GITHUB = { GITHUB_ACTIONS: undefined, GITHUB_STEP_SUMMARY: undefined, GITHUB_RUN_ID: undefined };

export function install(dir: string) {
  mkdirSync(`${dir}/node_modules/.bin`, { recursive: true });
  symlinkSync(ROOT, `${dir}/node_modules/diffrig`);
  symlinkSync(DIFFRIG, `${dir}/node_modules/.bin/diffrig`);
}

export class Project extends Repo {
  constructor(files: Record<string, unknown> = { "twice.game.mjs": GAME, "port.mjs": portWith() }) {
    super({ ".gitignore": "node_modules\n", "package.json": { devDependencies: { diffrig: "*" } }, ...files });
    install(this.dir);
  }

  diffrig(args: string[], options = {}) {
    return execa(process.execPath, [DIFFRIG, ...args], { cwd: this.dir, reject: false, env: OFF_GITHUB, ...options });
  }

  /** A printed command, typed at the project's root. */
  shell(command: string, options = {}) {
    // npx takes longer to start than most commands run. The test of `init` goes through the real one.
    const quick = `npx() { shift; "${DIFFRIG}" "$@"; }; ${command}`;
    return execa("sh", ["-c", quick], { cwd: this.dir, reject: false, all: true, env: OFF_GITHUB, ...options });
  }

  /** The night of that day of January 2030. */
  async night(day: number, ...flags: string[]) {
    const date = `2030-01-${String(day).padStart(2, "0")}`;
    const { stdout, stderr, exitCode } = await this.diffrig([
      "nightly",
      "--json",
      "--date",
      date,
      "--seeds",
      "20",
      ...flags,
    ]);
    return { ...(stdout ? JSON.parse(stdout) : {}), stderr, exitCode };
  }
}
