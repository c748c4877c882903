import { cpSync, existsSync, readdirSync, symlinkSync } from "node:fs";
import { basename, join, relative } from "node:path";
import type { AnyCase } from "../core/case.js";
import { badInput } from "../core/errors.js";
import type { BuiltEngine } from "../core/game.js";
import { filesIn } from "../files/cases.js";
import { readChecked, readText, writeText } from "../files/json.js";
import { applyEdit, type Edit } from "./patch.js";
import { scratchFolder } from "./reaper.js";

const ENDING = ".bug.json";

/** See docs/planted-bugs.md. */
export interface Bug {
  name: string;
  description: string;
  rule: string;
  tier?: string;
  edits: Edit[];
  witness?: AnyCase;
  equivalent?: string;
  oracle?: string;
}

/** A bug in a folder inside the engine's `bugs` is named with that folder, as in `blind/late-update`. */
export function bugNames(engine: BuiltEngine, set = ""): string[] {
  return filesIn(join(engine.root, engine.bugs, set), ENDING).map((file) => join(set, basename(file, ENDING)));
}

/** The engine's own folder of bugs, as "", and each folder in it. */
export function setsOf({ root, bugs }: BuiltEngine): string[] {
  const entries = readdirSync(join(root, bugs), { withFileTypes: true });
  return ["", ...entries.flatMap((entry) => (entry.isDirectory() ? entry.name : []))];
}

export function bugFile(engine: BuiltEngine, name: string): string {
  return join(engine.root, engine.bugs, name + ENDING);
}

export async function readBug(engine: BuiltEngine, name: string): Promise<Bug> {
  return { name, ...(await readChecked(bugFile(engine, name), (schemas) => schemas.bugFile)) };
}

/** The engine in a scratch folder: its built files copied, and the rest of its package linked. */
export function copyEngine(engine: BuiltEngine): BuiltEngine {
  const root = scratchFolder();
  const copied = engine.code.split("/")[0];
  for (const entry of readdirSync(engine.root)) {
    if (entry !== copied) symlinkSync(join(engine.root, entry), join(root, entry));
  }
  const filter = (file: string): boolean => !file.endsWith(".d.ts") && !file.endsWith(".js.map");
  cpSync(join(engine.root, engine.code), join(root, engine.code), { recursive: true, dereference: true, filter });
  return { ...engine, root, bundle: undefined };
}

/** Makes the bug's edits to these texts of the built files, by name. It returns the reason if one cannot be made. */
export function applyBug(
  engine: BuiltEngine,
  { name, edits }: Bug,
  texts = new Map<string, string>(),
): string | undefined {
  const code = join(engine.root, engine.code);
  for (const edit of edits) {
    const file = relative(code, join(code, edit.file));
    // The links around a copy lead to the real package.
    if (file.startsWith("..")) throw badInput(`bug ${name}: file: ${edit.file} is outside ${engine.code}`);
    if (!existsSync(join(code, file))) return `${file} is gone`;
    const outcome = applyEdit(texts.get(file) ?? readText(join(code, file)), edit);
    if ("problem" in outcome) return `in ${file}, ${outcome.problem}`;
    texts.set(file, outcome.patched);
  }
}

export function plant(engine: BuiltEngine, bugs: readonly Bug[]): BuiltEngine {
  if (bugs.length === 0) return engine;
  const texts = new Map<string, string>();
  for (const bug of bugs) {
    const problem = applyBug(engine, bug, texts);
    if (problem === undefined) continue;
    const advice = applyBug(engine, bug)
      ? `"diffrig replant" carries it over.`
      : "Another of the planted bugs patches the same place.";
    throw badInput(`bug ${bug.name} does not apply to ${engine.name}: ${problem}. ${advice}`);
  }
  const copy = copyEngine(engine);
  for (const [file, text] of texts) writeText(join(copy.root, copy.code, file), text);
  return copy;
}
