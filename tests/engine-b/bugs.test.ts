import { spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { batch, ENGINE, replies } from "./support.js";

interface Case {
  setup: unknown;
  script: string[];
  before?: Case[];
  bug?: string;
}

interface Edit {
  file: string;
  find: string;
  replace: string;
}

interface Bug {
  /** For the test's title, which is printed even if it passes. */
  title: string;
  /** For a failure. A blind bug shows only its number. */
  label: string;
  edits: Edit[];
  /** The cases that must show the bug: its witness, and its conformance test if it has one. */
  cases: Case[];
}

const read = (path: string) => readFileSync(join(ENGINE, path), "utf8");
const PLANTED: Case[] = replies(read("../spellgrid/conform/suite/planted.jsonl"));

function bugsIn(folder: string, { blind = false } = {}): Bug[] {
  return readdirSync(join(ENGINE, folder))
    .filter((file) => file.endsWith(".bug.json"))
    .sort()
    .map((file, index) => {
      const { edits, witness, equivalent } = JSON.parse(read(`${folder}/${file}`));
      const name = file.replace(".bug.json", "");
      const title = `${folder} ${index + 1}`;
      const label = blind ? title : `${folder}/${name}`;
      if (!witness && !equivalent) throw new Error(`${label} has no witness`);
      return { title, label, edits, cases: [witness ?? [], PLANTED.filter(({ bug }) => bug === name)].flat() };
    });
}

const BUGS = [...bugsIn("bugs"), ...bugsIn("bugs/practice"), ...bugsIn("bugs/blind", { blind: true })];

let copy: string;
let soundFrames: Map<Case, string[]>;

beforeAll(() => {
  copy = mkdtempSync(join(tmpdir(), "engine-b-"));
  cpSync(join(ENGINE, "dist"), join(copy, "engine-b/dist"), { recursive: true });
  symlinkSync(join(ENGINE, "../cards"), join(copy, "cards"), "junction");
  writeFileSync(join(copy, "package.json"), '{"type":"module"}');
  const cases = BUGS.flatMap((bug) => bug.cases);
  soundFrames = new Map(batch(cases).map(({ frames }, index) => [cases[index], frames]));
});
afterAll(() => rmSync(copy, { recursive: true }));

/** Patches the copy until the test ends. Returns false unless the text to find occurs exactly once. */
function plant({ file, find, replace }: Edit): boolean {
  const path = join(copy, "engine-b/dist", file);
  if (!existsSync(path)) return false;
  const text = readFileSync(path, "utf8");
  const at = text.indexOf(find);
  if (at < 0 || at !== text.lastIndexOf(find)) return false;
  writeFileSync(path, text.slice(0, at) + replace + text.slice(at + find.length));
  onTestFinished(() => writeFileSync(path, read(`dist/${file}`)));
  return true;
}

// Only booleans are compared, since a failure that printed an edit or a frame would give a blind bug away.
test.each(BUGS)("$title applies, and changes the frames of its cases", ({ label, edits, cases }) => {
  for (const [index, edit] of edits.entries()) expect(plant(edit), `${label}: edit ${index + 1} applies`).toBe(true);
  const requests = cases.flatMap((shown) => [...(shown.before ?? []), shown]);
  const input = requests.map((request, id) => JSON.stringify({ ...request, id })).join("\n");
  const options = { input, encoding: "utf8", maxBuffer: 1 << 28 } as const;
  const { stdout, stderr } = spawnSync(process.execPath, [join(copy, "engine-b/dist/cli.js"), "batch"], options);
  expect(stderr === "", `${label}: the patched engine reports no error`).toBe(true);
  for (const shown of cases) {
    const subject = `${label}: its ${shown.bug ? "conformance test" : "witness"}`;
    const sound = soundFrames.get(shown) ?? [];
    const { frames = [] } = replies(stdout)[requests.indexOf(shown)];
    const isWhole = [sound, frames].every(({ length }) => length === shown.script.length + 1);
    expect(isWhole, `${subject} plays to its end`).toBe(true);
    // A conformance test looks only at the last frame.
    const from = shown.bug ? -1 : 0;
    expect(isDeepStrictEqual(frames.slice(from), sound.slice(from)), `${subject} is unchanged`).toBe(false);
  }
});

test("the enum values that the bugs quote are those of the build", () => {
  const declarations = ["cards/ops", "commands/verbs", "grid/layout", "machine/tasks", "state/layout"];
  const built = declarations.flatMap((file) =>
    [...read(`dist/${file}.d.ts`).matchAll(/const enum (\w+) \{(.*?)\n\}/gs)].flatMap(([, name, body]) =>
      [...body.matchAll(/(\w+) = (-?\d+)/g)].map(([, member, value]) => `${value} /* ${name}.${member} */`),
    ),
  );
  const outdated = BUGS.filter(({ edits }) =>
    JSON.stringify(edits)
      .match(/-?\d+ \/\* \w+\.\w+ \*\//g)
      ?.some((quoted) => !built.includes(quoted)),
  ).map(({ label }) => label);
  expect(outdated).toEqual([]);
});

test("scope.json names built files, each once", () => {
  const { rules, leftOut } = JSON.parse(read("bugs/scope.json"));
  const files = [...rules, ...Object.keys(leftOut)];
  expect(files.filter((file) => !existsSync(join(ENGINE, "dist", file)))).toEqual([]);
  expect(new Set(files).size).toBe(files.length);
});
