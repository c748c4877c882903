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
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { applyEdit, type Edit } from "../../harness/engines/patch.js";
import { batch, ENGINE, replies } from "./support.js";

interface Case {
  setup: unknown;
  script: string[];
  before?: Case[];
  bug?: string;
}

const read = (path: string) => readFileSync(join(ENGINE, path), "utf8");
const BUGS = readdirSync(join(ENGINE, "bugs"))
  .filter((file) => file.endsWith(".bug.json"))
  .map((file): { name: string; edits: Edit[]; witness?: Case } => ({
    ...JSON.parse(read(`bugs/${file}`)),
    name: file.replace(".bug.json", ""),
  }));
const PLANTED: Case[] = replies(read("../tests/conformance/planted.jsonl"));

/** The cases that must show a bug: its witness, and its conformance test if it has one. */
function casesOf({ name, witness }: (typeof BUGS)[number]) {
  return [witness ?? [], PLANTED.filter(({ bug }) => bug === name)].flat();
}

let copy: string;
let soundFrames: Map<Case, string[]>;

beforeAll(() => {
  copy = mkdtempSync(join(tmpdir(), "engine-b-"));
  cpSync(join(ENGINE, "dist"), join(copy, "engine-b/dist"), { recursive: true });
  symlinkSync(join(ENGINE, "../cards"), join(copy, "cards"), "junction");
  writeFileSync(join(copy, "package.json"), '{"type":"module"}');
  const cases = BUGS.flatMap(casesOf);
  soundFrames = new Map(batch(cases).map(({ frames }, index) => [cases[index], frames]));
});
afterAll(() => rmSync(copy, { recursive: true }));

/** Patches the copy until the test ends. */
function plant(edit: Edit) {
  const path = join(copy, "engine-b/dist", edit.file);
  const result = applyEdit(readFileSync(path, "utf8"), edit);
  if ("problem" in result) throw new Error(`${edit.file}: ${edit.find}: ${result.problem}`);
  writeFileSync(path, result.patched);
  onTestFinished(() => writeFileSync(path, read(`dist/${edit.file}`)));
}

test.each(BUGS)("$name applies, and changes the frames of its cases", (bug) => {
  bug.edits.forEach(plant);
  const requests = casesOf(bug).flatMap((shown) => [...(shown.before ?? []), shown]);
  const input = requests.map((request, id) => JSON.stringify({ ...request, id })).join("\n");
  const options = { input, encoding: "utf8", maxBuffer: 1 << 28 } as const;
  const { stdout, stderr } = spawnSync(process.execPath, [join(copy, "engine-b/dist/cli.js"), "batch"], options);
  expect(stderr).toBe("");
  for (const shown of casesOf(bug)) {
    const { frames } = replies(stdout)[requests.indexOf(shown)];
    expect(frames).toHaveLength(shown.script.length + 1);
    // A conformance test looks only at the last frame.
    const from = shown.bug ? -1 : 0;
    expect(frames.slice(from)).not.toEqual(soundFrames.get(shown)?.slice(from));
  }
});

test("the enum values that the bugs quote are those of the build", () => {
  const declarations = ["cards/ops", "commands/verbs", "grid/layout", "machine/tasks", "state/layout"];
  const built = declarations.flatMap((file) =>
    [...read(`dist/${file}.d.ts`).matchAll(/const enum (\w+) \{(.*?)\n\}/gs)].flatMap(([, name, body]) =>
      [...body.matchAll(/(\w+) = (-?\d+)/g)].map(([, member, value]) => `${value} /* ${name}.${member} */`),
    ),
  );
  const outdated = BUGS.flatMap(({ name, edits }) =>
    (JSON.stringify(edits).match(/-?\d+ \/\* \w+\.\w+ \*\//g) ?? [])
      .filter((quoted) => !built.includes(quoted))
      .map((quoted) => `${name}: ${quoted}`),
  );
  expect(outdated).toEqual([]);
});

test("scope.json names built files, each once", () => {
  const { rules, leftOut } = JSON.parse(read("bugs/scope.json"));
  const files = [...rules, ...Object.keys(leftOut)];
  expect(files.filter((file) => !existsSync(join(ENGINE, "dist", file)))).toEqual([]);
  expect(new Set(files).size).toBe(files.length);
});
