import { cpSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import type { Case } from "../case.js";
import { UserError } from "../errors.js";
import { filesIn } from "../files/cases.js";
import { readChecked, readText } from "../files/json.js";
import type { BuiltEngine } from "../game.js";
import { applyEdit } from "./patch.js";
import { scratchFolder } from "./reaper.js";

const ENDING = ".bug.json";

/** See docs/planted-bugs.md. */
export interface Bug {
  name: string;
  description: string;
  rule: string;
  edits: { file: string; find: string; replace: string }[];
  witness?: Case;
  equivalent?: string;
  oracle?: string;
}

export function bugNames(engine: BuiltEngine): string[] {
  return filesIn(join(engine.root, engine.bugs), ENDING).map((file) => basename(file, ENDING));
}

export async function readBug(engine: BuiltEngine, name: string): Promise<Bug> {
  return { name, ...(await readChecked(join(engine.root, engine.bugs, name + ENDING), (schemas) => schemas.bugFile)) };
}

/** The engine in a scratch folder: its built files copied, and the rest of its package linked. */
export function copyEngine(engine: BuiltEngine): BuiltEngine {
  const root = scratchFolder();
  const copied = engine.code.split("/")[0];
  for (const entry of readdirSync(engine.root)) {
    if (entry !== copied) symlinkSync(join(engine.root, entry), join(root, entry));
  }
  cpSync(join(engine.root, engine.code), join(root, engine.code), { recursive: true, dereference: true });
  return { ...engine, root, bundle: undefined };
}

export function plant(engine: BuiltEngine, bugs: readonly Bug[]): BuiltEngine {
  if (bugs.length === 0) return engine;
  const copy = copyEngine(engine);
  const code = join(copy.root, copy.code);
  for (const { name, edits } of bugs) {
    for (const { file, find, replace } of edits) {
      const path = join(code, file);
      // The links around the copy lead to the real package.
      if (relative(code, path).startsWith(".."))
        throw new UserError(`bug ${name}: file: ${file} is outside ${engine.code}`);
      const outcome = applyEdit(readText(path), { file, find, replace });
      if ("problem" in outcome) throw new UserError(`bug ${name} does not apply to ${file}: ${outcome.problem}`);
      writeFileSync(path, outcome.patched);
    }
  }
  return copy;
}
