import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { dirname, extname, join, resolve } from "node:path";
import type { EngineRecord } from "../core/result.js";
import { importsOf, SCRIPT } from "./module-files.js";
import { isFile } from "./named-paths.js";

const MOST_FILES = 2000;
/** A larger file is a bundle or a binary, which brings all that it needs. */
const MOST_SEARCHED_BYTES = 500_000;
/** A shell script may start a program in another language. Any other file that it names may be a log. */
const SHELL = { endings: ["", ".sh"], starts: /\.([cm]?[jt]s|py|rb|sh)$/ };
/** A line that may load another file, in any of the common languages. */
const LOADS =
  /^\s*(?:\.|source|exec|node|python3?|mod|use|load|#\s*include)\s.*|^.*\b(?:import|require|require_relative|include|from)\b.*/gm;

/** `text` is code that may stand in none of the files. */
export function fingerprint(files: readonly string[], text = ""): string {
  const hash = createHash("sha256").update(text);
  for (const file of files) hash.update(readFileSync(file));
  return hash.digest("hex").slice(0, 12);
}

/** Only a record of an engine in git knows more than its fingerprint. */
export function sameFiles(first: EngineRecord, second: EngineRecord): boolean {
  return (["fingerprint", "data", "outside"] as const).every(
    (hash) => first[hash] === undefined || second[hash] === undefined || first[hash] === second[hash],
  );
}

/** A compiler may write its folder or the time into what it builds, so two runs of `--build` on one clean commit count as alike. */
export function sameEngine(first: EngineRecord, second: EngineRecord, areBuilt: boolean): boolean {
  const isOneCommit = first.commit !== undefined && first.commit === second.commit && !first.dirty && !second.dirty;
  return sameFiles(
    areBuilt && isOneCommit && first.untracked === second.untracked
      ? { ...first, fingerprint: second.fingerprint, data: second.data }
      : first,
    second,
  );
}

/** A fingerprint of no file says nothing of its engine. */
export function hasFiles(print: string): boolean {
  return print !== "" && print !== fingerprint([]);
}

/** These files, then all that they load, directly or not. */
export async function withImports(entries: readonly string[]): Promise<string[]> {
  const files = withScannedImports(entries);
  const imported = await Promise.all(files.filter((file) => SCRIPT.test(file)).map(importsOf));
  return [...new Set([...files, ...imported.flat()])];
}

/** For other languages there is no bundler to ask, so this goes by the names on lines that look like imports. */
function withScannedImports(entries: readonly string[]): string[] {
  const files = new Set(entries);
  // A module of a Python package imports the others from the folder above the package.
  const roots = entries.flatMap((entry) => [
    dirname(entry),
    ...(entry.endsWith(".py") ? [packageParent(dirname(entry))] : []),
  ]);
  for (const file of files) {
    if (SCRIPT.test(file) || files.size >= MOST_FILES || statSync(file).size > MOST_SEARCHED_BYTES) continue;
    for (const line of readFileSync(file, "latin1").match(LOADS) ?? []) {
      for (const found of filesLoadedBy(line.slice(0, 500), file, roots)) files.add(found);
    }
  }
  return [...files];
}

function packageParent(folder: string): string {
  const parent = dirname(folder);
  return parent !== folder && isFile(join(parent, "__init__.py")) ? packageParent(parent) : parent;
}

function filesLoadedBy(line: string, file: string, roots: string[]): string[] {
  const ending = extname(file);
  const words = line.match(/[\w./-]+/g) ?? [];
  // In Python's `from a import b`, b may be a file inside the folder a.
  const names = [...words, ...(words[0] === "from" ? words.slice(3).map((name) => `${words[1]}.${name}`) : [])];
  return names
    .flatMap((name) => [
      name.replace(/^\/+/, ""),
      name.replace(/^\.\./, "^").replaceAll(".", "/").replace("^", "../").replace(/^\/+/, ""),
    ])
    .flatMap((name) => [...new Set([dirname(file), ...roots])].map((folder) => resolve(folder, name)))
    .flatMap((path) => [path, path + ending, join(path, `__init__${ending}`)])
    .filter(
      (path) =>
        extname(path) === ending || (SHELL.endings.includes(ending) && (SHELL.starts.test(path) || isProgram(path))),
    )
    .filter(isFile);
}

function isProgram(path: string): boolean {
  return extname(path) === "" && isFile(path) && (statSync(path).mode & 0o100) !== 0;
}
