/** Which branches of each engine a search has reached. */
import { sumOf } from "../core/figures.js";
import type { EngineReach, SourceFunction } from "../core/search.js";
import { type EngineTrace, PLACES_A_FILE } from "../engines/tracing/record.js";
import type { TracedEngine } from "../engines/tracing/traced-engine.js";

const MOST_NAMED = 200;

/** One file of one engine. It adds up over rounds and shards. */
export interface FileReach {
  /** `entry` is the place of its first branch. No case `isDue` to enter one that runs at loading, or that a compiler added. */
  functions: (SourceFunction & { entry: number; branches: number; isDue: boolean })[];
  reached: number[];
}

/** For each engine, by a file's id. A file is there once a case has run any of it. */
export type BranchReach = Record<string, FileReach>[];

export class BranchLog {
  readonly #reached: Set<number>[];

  constructor(private readonly engines: readonly (TracedEngine | undefined)[]) {
    this.#reached = engines.map(() => new Set());
  }

  add(traces: readonly (EngineTrace | undefined)[]): void {
    for (const [side, trace] of traces.entries())
      for (let i = 0; trace && i < trace.branches.length; i += 2) this.#reached[side].add(trace.branches[i]);
  }

  get reach(): BranchReach {
    return this.engines.map((engine, side) => {
      const files: BranchReach[0] = {};
      for (const branch of engine ? this.#reached[side] : []) {
        const id = Math.floor(branch / PLACES_A_FILE);
        files[id] ??= { functions: functionsIn(engine as TracedEngine, id), reached: [] };
        files[id].reached.push(branch % PLACES_A_FILE);
      }
      return files;
    });
  }
}

function functionsIn(engine: TracedEngine, id: number): FileReach["functions"] {
  const { url, functions, branches } = engine.file(id);
  const { places, atLoad } = engine;
  const placed = functions.map(({ name, start, entry }) => ({
    name: name || "(anonymous)",
    ...places.of(url, start),
    isDue: !atLoad.has(id * PLACES_A_FILE + entry) && places.hasSource(url, start),
    entry,
    branches: 0,
  }));
  for (const { owner } of branches) placed[owner].branches++;
  return placed;
}

export function joinedReach(first: BranchReach, second: BranchReach): BranchReach {
  return Array.from({ length: Math.max(first.length, second.length) }, (_, side) => {
    const files = { ...first[side] };
    for (const [id, { functions, reached }] of Object.entries(second[side] ?? {}))
      files[id] = { functions, reached: [...new Set([...(files[id]?.reached ?? []), ...reached])] };
    return files;
  });
}

/** One file may hold several engines, so a function that only the others enter is no part of this one. */
export function reachOf(all: BranchReach, side: number): Omit<EngineReach, "name"> {
  const files = Object.entries(all[side] ?? {}).map(([id, { functions, reached }]) => {
    const [own, anyones] = [new Set(reached), new Set(all.flatMap((other) => other[id]?.reached ?? []))];
    const never = functions.filter(({ entry, isDue }) => isDue && !anyones.has(entry));
    return { reached: own.size, never, functions: [...functions.filter(({ entry }) => own.has(entry)), ...never] };
  });
  const never = files.flatMap((file) => file.never).map(({ name, file, line }) => ({ name, file, line }));
  // The user's own files come before those of packages.
  const rank = ({ file }: SourceFunction): string => `${Number(file.includes("node_modules/"))}${file}`;
  never.sort((x, y) => (rank(x) === rank(y) ? x.line - y.line : rank(x) < rank(y) ? -1 : 1));
  return {
    reached: sumOf(files, ({ reached }) => reached),
    branches: sumOf(files, ({ functions }) => sumOf(functions, ({ branches }) => branches)),
    unentered: never.length,
    neverEntered: never.slice(0, MOST_NAMED),
  };
}
