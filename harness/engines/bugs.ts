import { cpSync, readdirSync, symlinkSync } from "node:fs";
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

export function plant(engine: BuiltEngine, bugs: readonly Bug[]): BuiltEngine {
  if (bugs.length === 0) return engine;
  const copy = copyEngine(engine);
  const code = join(copy.root, copy.code);
  for (const { name, edits } of bugs) {
    for (const [i, edit] of edits.entries()) {
      const path = join(code, edit.file);
      // The links around the copy lead to the real package.
      if (relative(code, path).startsWith(".."))
        throw badInput(`bug ${name}: file: ${edit.file} is outside ${engine.code}`);
      const outcome = applyEdit(readText(path), edit);
      if ("patched" in outcome) {
        writeText(path, outcome.patched);
        continue;
      }
      const mend = `open ${join(engine.code, edit.file)}, and copy into edits[${i}].find of ${join(engine.bugs, name + ENDING)} the shortest text that stands there once, with the same text and the slip in edits[${i}].replace. Then "diffrig power ${name}" checks it.`;
      const advice = bugs.length > 1 ? "Another of the planted bugs may patch the same place. If not," : "To mend it,";
      throw badInput(`bug ${name} does not apply to ${engine.name}: ${outcome.problem}\n${advice} ${mend}`);
    }
  }
  return copy;
}
