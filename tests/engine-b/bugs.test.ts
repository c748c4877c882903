import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { beforeAll, expect, test } from "vitest";
import { builtPath, patchedBatch } from "./patched.js";
import { batch, ENGINE, replies } from "./support.js";

interface Case {
  setup: unknown;
  script: string[];
  before?: Case[];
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
  /** An equivalent bug has none. */
  witness?: Case;
}

const read = (path: string) => readFileSync(join(ENGINE, path), "utf8");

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
      return { title, label, edits, witness };
    });
}

const BUGS = [...bugsIn("bugs"), ...bugsIn("bugs/practice"), ...bugsIn("bugs/blind", { blind: true })];

const WITNESSES = BUGS.flatMap(({ witness }) => witness ?? []);

let soundFrames: Map<Case, string[]>;

beforeAll(() => {
  soundFrames = new Map(batch(WITNESSES).map(({ frames }, index) => [WITNESSES[index], frames]));
});

/** Makes the edit in `patched`. Returns false unless the text to find occurs exactly once. */
function plant(patched: Map<string, string>, { file, find, replace }: Edit): boolean {
  if (!existsSync(builtPath(file))) return false;
  const text = patched.get(file) ?? read(`dist/${file}`);
  const at = text.indexOf(find);
  if (at < 0 || at !== text.lastIndexOf(find)) return false;
  patched.set(file, text.slice(0, at) + replace + text.slice(at + find.length));
  return true;
}

/** The frames of each case, or nothing if the engine fails. The error is dropped, since it could quote an edit. */
function framesOf(patched: Map<string, string>, cases: Case[]): Promise<string[][] | undefined> {
  return patchedBatch(patched, cases.map((request, id) => JSON.stringify({ ...request, id })).join("\n"))
    .then((output) => (output === "" ? [] : replies(output).map(({ frames = [] }) => frames)))
    .catch(() => undefined);
}

// Only booleans are compared, since a failure that printed an edit or a frame would give a blind bug away.
test("with no edit, the engine in this process gives the frames of the real one", async () => {
  expect(isDeepStrictEqual(await framesOf(new Map(), WITNESSES), [...soundFrames.values()])).toBe(true);
});

// tests/planted-bugs.test.ts holds each bug of the main set against its conformance test.
test.each(BUGS)("$title applies, and changes the frames of its witness", async ({ label, edits, witness }) => {
  const patched = new Map<string, string>();
  for (const [index, edit] of edits.entries()) {
    expect(plant(patched, edit), `${label}: edit ${index + 1} applies`).toBe(true);
  }
  const played = await framesOf(patched, witness ? [...(witness.before ?? []), witness] : []);
  expect(played !== undefined, `${label}: the patched engine reports no error`).toBe(true);
  if (!witness) return;
  const sound = soundFrames.get(witness) ?? [];
  const frames = played?.at(-1) ?? [];
  const isWhole = [sound, frames].every(({ length }) => length === witness.script.length + 1);
  expect(isWhole, `${label}: its witness plays to its end`).toBe(true);
  expect(isDeepStrictEqual(frames, sound), `${label}: its witness is unchanged`).toBe(false);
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
