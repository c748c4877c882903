import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Both, both, SIDES, type Side } from "../core/case.js";
import { UserError } from "../core/errors.js";
import type { BuiltEngine, Game } from "../core/game.js";
import { shellWord } from "../core/words.js";
import { bugNames, plant, readBug } from "./bugs.js";
import { SETUP_SLOT } from "./per-case-engine.js";

/** Which engine ran, in words that hold on any machine. */
export interface EngineRecord {
  name: string;
  command: string;
  plants: string[];
  /** A hash of its built files, or of the files that its command names. */
  fingerprint: string;
}

/** How to start an engine. */
export interface EngineSpec {
  record: EngineRecord;
  command: string;
  playCommand?: string;
  /** The unpatched engine, if it takes planted bugs. */
  built?: BuiltEngine;
}

export interface EngineChoice extends Partial<Both<string>> {
  plant?: string[];
}

export async function resolveEngines(game: Game, choice: EngineChoice): Promise<Both<EngineSpec>> {
  const engines = both((side) => {
    const engine = choice[side] ?? game.engines?.[side];
    if (!engine) throw new UserError(`--${side}: a command is needed for this engine`);
    return engine;
  });
  const plants = both((): string[] => []);
  for (const text of new Set(choice.plant)) {
    const { sides, name } = findBug(engines, text);
    for (const side of sides) plants[side].push(name);
  }
  const specOf = async (side: Side): Promise<EngineSpec> => {
    const engine = engines[side];
    return typeof engine === "string" ? commandSpec(`engine-${side}`, engine) : builtSpec(engine, plants[side]);
  };
  return { a: await specOf("a"), b: await specOf("b") };
}

/** `NAME` is looked for in engine b, then in engine a; `a:NAME`, `b:NAME` and `both:NAME` say where. */
export function findBug(engines: Both<string | BuiltEngine>, text: string): { sides: Side[]; name: string } {
  const [, where, name] = /^(?:(a|b|both):)?(.*)$/s.exec(text) as RegExpExecArray;
  const namesOf = (side: Side): string[] => (typeof engines[side] === "string" ? [] : bugNames(engines[side]));
  const asked = SIDES.filter((side) => where === undefined || where === "both" || where === side);
  const found = asked.filter((side) => namesOf(side).includes(name));
  if (where === undefined ? found.length > 0 : found.length === asked.length) {
    return { sides: where === undefined ? found.slice(-1) : found, name };
  }
  const lists = asked.map(
    (side) => `Engine ${side} has: ${namesOf(side).join(", ") || "none; only a built-in engine takes one"}`,
  );
  throw new UserError([`no planted bug is named "${text}"`, ...lists].join("\n"));
}

export function commandSpec(name: string, command: string): EngineSpec {
  const files = command
    .split(/[\s'"]+/)
    .filter((word) => existsSync(word) && statSync(word).isFile() && word !== process.execPath);
  return { command, record: { name, command, plants: [], fingerprint: fingerprint(files) } };
}

export async function builtSpec(built: BuiltEngine, plants: string[] = []): Promise<EngineSpec> {
  const code = join(built.root, built.code);
  if (!existsSync(code)) throw new UserError(`${built.name} is not built: ${code} is missing. Run "npm run build".`);
  const engine = plant(built, await Promise.all(plants.map((name) => readBug(built, name))));
  const files = readdirSync(code, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".js"));
  return {
    built,
    command: `${startCommand(engine)} batch`,
    playCommand: `${startCommand(engine)} play ${SETUP_SLOT}`,
    record: {
      name: built.name,
      command: `node ${built.entry} batch`,
      plants,
      fingerprint: fingerprint(files.sort().map((file) => join(code, file))),
    },
  };
}

export function startCommand({ root, entry, bundle }: BuiltEngine): string {
  return `exec ${shellWord(process.execPath)} ${shellWord(join(root, bundle ?? entry))}`;
}

function fingerprint(files: string[]): string {
  const hash = createHash("sha256");
  for (const file of files) hash.update(readFileSync(file));
  return hash.digest("hex").slice(0, 12);
}
