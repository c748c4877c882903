import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll } from "vitest";

export const ROOT = join(import.meta.dirname, "../..");
export const BINS = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).bin;
export const ENGINE_NAMES = ["a", "b"] as const;

const scratch = mkdtempSync(join(tmpdir(), "diffrig-test-"));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

export const folder = () => mkdtempSync(join(scratch, "case-"));
export const readJson = (...path: string[]) => JSON.parse(readFileSync(join(...path), "utf8"));

export function fileWith(content: unknown, name = "file.json", dir = folder()) {
  writeFileSync(join(dir, name), typeof content === "string" ? content : JSON.stringify(content));
  return join(dir, name);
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

const FIXTURES = join(ROOT, "tests/harness/fixtures");
export const adder = (...faults: string[]) => `node '${join(FIXTURES, "adder.js")}' ${faults.join(" ")}`;
/** The flags for a tiny game, with these faults in engine b. */
export const sums = (...faults: string[]) => [
  "--game",
  join(FIXTURES, "sums.js"),
  "--a",
  adder(),
  "--b",
  adder(...faults),
];
