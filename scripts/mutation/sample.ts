import { hash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Instrumenter } from "@stryker-mutator/instrumenter";
import type { BuiltEngine } from "../../harness/core/game.js";
import { clip } from "../../harness/core/words.js";
import { readJson } from "../../harness/files/json.js";

/** Their replacements are whole expressions, which could bind otherwise than what they replace. */
const NEEDS_BRACKETS = ["LogicalOperator", "ArithmeticOperator", "EqualityOperator"];

export interface Mutant {
  /** A hash of what it changes, so that it keeps its id, and its place in the sample, when other code changes. */
  id: string;
  file: string;
  line: number;
  /** Where it starts in the built file. */
  offset: number;
  original: string;
  replacement: string;
  /** The whole mutated file. */
  source(): string;
}

export interface Scope {
  rules: string[];
  leftOut: Record<string, string>;
}

export function scopeOf({ root, bugs }: BuiltEngine): Scope {
  return readJson(join(root, bugs, "scope.json")) as Scope;
}

/** The survivors that have been read, by id. */
export function classesOf({ root, bugs }: BuiltEngine): Record<string, { class: string; reason: string } | undefined> {
  return readJson(join(root, bugs, "mutants.json")) as ReturnType<typeof classesOf>;
}

export function changeText({ original, replacement }: Mutant): string {
  return [original, replacement].map((code) => clip(code.replace(/\s+/g, " "), 110)).join("  =>  ");
}

/** All of Stryker's mutants of the built engine, in an order that the salt shuffles. */
export async function mutantsOf(engine: BuiltEngine, salt: string): Promise<Mutant[]> {
  const code = join(engine.root, engine.code);
  const { leftOut } = scopeOf(engine);
  const files = readdirSync(code, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".js") && !Object.hasOwn(leftOut, name))
    .map((name) => ({ name, content: readFileSync(join(code, name), "utf8"), mutate: true }));
  const silent = new Proxy({}, { get: () => () => false }) as ConstructorParameters<typeof Instrumenter>[0];
  const { mutants } = await new Instrumenter(silent).instrument(files, {
    plugins: null,
    excludedMutations: [],
    ignorers: [],
  });

  const repeats = new Map<string, number>();
  const all = mutants.map(({ fileName: file, location, replacement, mutatorName }): Mutant => {
    const content = files.find(({ name }) => name === file)?.content ?? "";
    const lines = content.split("\n");
    const [start, end] = [location.start, location.end].map(({ line, column }) =>
      lines.slice(0, line).reduce((sum, { length }) => sum + length + 1, column),
    );
    const original = content.slice(start, end);
    const change = [file, lines[location.start.line].trim(), original.split("\n")[0], replacement].join("\0");
    repeats.set(change, (repeats.get(change) ?? 0) + 1);
    const put = NEEDS_BRACKETS.includes(mutatorName) ? `(${replacement})` : replacement;
    const id = hash("sha1", `${change}\0${repeats.get(change)}`).slice(0, 10);
    return {
      id,
      file,
      line: location.start.line + 1,
      offset: start,
      original,
      replacement,
      source: () => content.slice(0, start) + put + content.slice(end),
    };
  });
  const rank = new Map(all.map(({ id }) => [id, hash("sha1", salt + id)]));
  return all.sort((x, y) => String(rank.get(x.id)).localeCompare(String(rank.get(y.id))));
}
