import { once } from "node:events";
import {
  createReadStream,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { inject } from "vitest";

export const ROOT = join(import.meta.dirname, "../..");
export const BINS = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).bin;
export const DIFFRIG = join(ROOT, BINS.diffrig);
export const ENGINE_NAMES = ["a", "b"] as const;

const scratch = inject("scratch");

export const PATIENTLY = { timeout: 60_000, interval: 50 };
export const folder = () => mkdtempSync(join(scratch, "case-"));
export const readJson = (...path: string[]) => JSON.parse(readFileSync(join(...path), "utf8"));

export function fileWith(content: unknown, name = "file.json", dir = folder()) {
  writeFileSync(join(dir, name), typeof content === "string" ? content : JSON.stringify(content));
  return join(dir, name);
}

/** A named pipe for a process to hold open. `released` settles when that process is dead, however it died. */
export async function lifeline() {
  const path = join(folder(), "lifeline");
  await execa("mkfifo", [path]);
  const stream = createReadStream(path).resume();
  return { path, held: once(stream, "open"), released: once(stream, "end") };
}

const bin = (name: string, args: string[], options = {}) =>
  execa(process.execPath, [join(ROOT, BINS[name]), ...args], {
    reject: false,
    cwd: scratch,
    maxBuffer: 2 ** 28,
    ...options,
  });

/** The built program, run from a folder outside the project. */
export const diffrig = (...args: string[]) => bin("diffrig", args);
export const engine = (side: string, args: string[], input = "") =>
  bin(`spellgrid-${side}`, args, { input, stripFinalNewline: false });
export const engineCommand = (side: string) => `node '${join(ROOT, BINS[`spellgrid-${side}`])}'`;

/** `diffrig run --json` into a folder of its own. */
export async function run(...args: string[]) {
  const out = args.includes("--out") ? args[args.indexOf("--out") + 1] : folder();
  const { stdout, stderr, exitCode } = await diffrig("run", "--json", "--out", out, ...args);
  return { ...(stdout ? JSON.parse(stdout) : {}), exitCode, stderr, out };
}

export const FIXTURES = join(ROOT, "tests/harness/fixtures");
export const adder = (...faults: string[]) => `node '${join(FIXTURES, "adder.js")}' ${faults.join(" ")}`;
/** A game module with this source, in a folder from which it can import "diffrig". */
export function moduleWith(source: string, name = "game.mjs", dir = folder()) {
  mkdirSync(join(dir, "node_modules"), { recursive: true });
  if (!existsSync(join(dir, "node_modules/diffrig"))) symlinkSync(ROOT, join(dir, "node_modules/diffrig"));
  return fileWith(source, name, dir);
}

/** The flag for the game of fixtures/calculator.js, with these bugs in its second engine, and these further members. */
export const calculator = (bugs: string[] = [], members = "") => [
  "--game",
  fileWith(
    `import { gameWith } from ${JSON.stringify(join(FIXTURES, "calculator.js"))};
     export default { ...gameWith(${JSON.stringify(bugs)}), ${members} };`,
    "game.mjs",
  ),
];

/** The flag for the game of fixtures/sums.js with these further members. It overrides the one in `sums`. */
export const sumsWith = (members: string) => [
  "--game",
  fileWith(
    `import game from ${JSON.stringify(join(FIXTURES, "sums.js"))}; export default { ...game, ${members} };`,
    "sums.mjs",
  ),
];

export const caseFile = (script: unknown[], setup: unknown = { start: 0 }) => fileWith({ format: 1, setup, script });
export const seedsIn = ({ findings }) => findings.map(({ seed }) => seed);

/** The flags for a tiny game, with these faults in engine b. */
export const sums = (...faults: string[]) => [
  "--game",
  join(FIXTURES, "sums.js"),
  "--a",
  adder(),
  "--b",
  adder(...faults),
];
