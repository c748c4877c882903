import { existsSync, readFileSync, truncateSync } from "node:fs";
import type { Profiler } from "node:inspector";
import { SourceMap, type SourceMapping } from "node:module";
import { dirname, join, relative, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { AnyCase } from "../core/case.js";
import { shellWord } from "../core/words.js";
import { builtFile } from "../files/package.js";
import { type Engine, Request } from "./engine.js";
import { openEngine } from "./lineup.js";
import { scratchFolder } from "./reaper.js";
import type { EngineSpec, Rig } from "./rig.js";
import { programOf } from "./spec.js";

/** One function's counts in one stretch of a run. The first range is the function, and later ones lie inside earlier ones. */
export interface Counted {
  file: string;
  name: string;
  ranges: Profiler.CoverageRange[];
}

/** An engine that tells which of its blocks each case runs. It tells nothing unless the engine runs on Node. */
export class CoveredEngine {
  readonly #log = join(scratchFolder(), "coverage.jsonl");
  readonly #engine: Engine;
  readonly #sources = new Map<string, { lineStarts: number[]; map?: SourceMap; folder: string }>();

  constructor(
    rig: Rig,
    private readonly spec: EngineSpec,
  ) {
    const probe = `--import=${pathToFileURL(builtFile("coverage-probe.js")).href}`;
    const command = spec.running ? `${programOf({ ...spec.running, bundle: undefined })} batch` : spec.command;
    const environment = `export DIFFRIG_COVERAGE=${shellWord(this.#log)} NODE_OPTIONS="$NODE_OPTIONS "${shellWord(probe)}`;
    this.#engine = openEngine(rig, { ...spec, command: `${environment}; ${command}` });
  }

  /** One case at a time. */
  async cover(covered: AnyCase): Promise<Counted[]> {
    await this.#engine.ask(new Request(covered));
    if (!existsSync(this.#log)) return [];
    const lines = readFileSync(this.#log, "utf8").split("\n").slice(0, -1);
    truncateSync(this.#log);
    const own = pathToFileURL(builtFile("")).href;
    return lines
      .flatMap((line): Profiler.ScriptCoverage[] => JSON.parse(line))
      .filter(({ url }) => !url.startsWith(own))
      .flatMap(({ url, functions }) =>
        functions.map(({ functionName, ranges }) => ({ file: url, name: functionName, ranges })),
      );
  }

  /** The place in the source that an offset in a running file comes from, through its source map if it has one. */
  placeOf(url: string, offset: number): { file: string; line: number } {
    const path = fileURLToPath(url);
    const { running, built, cwd } = this.spec;
    const original = running && built ? join(built.root, relative(running.root, path)) : path;
    const source = this.#sources.get(path) ?? readSource(path, original);
    this.#sources.set(path, source);
    const line = source.lineStarts.findLastIndex((start) => start <= offset);
    const entry = source.map?.findEntry(line, offset - source.lineStarts[line]) as Partial<SourceMapping> | undefined;
    const file = entry?.originalSource
      ? resolve(source.folder, entry.originalSource.replace(/^file:\/\//, ""))
      : original;
    return { file: relative(built?.root ?? cwd ?? ".", file), line: (entry?.originalLine ?? line) + 1 };
  }

  close(): void {
    this.#engine.close();
  }
}

function readSource(path: string, original: string): { lineStarts: number[]; map?: SourceMap; folder: string } {
  const text = readFileSync(path, "utf8");
  const lineStarts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const [, inline, link] = /\/\/# sourceMappingURL=(?:data:\S*base64,(\S+)|(\S+))\s*$/.exec(text) ?? [];
  const mapFile = resolve(dirname(original), link ?? "");
  const json = inline
    ? Buffer.from(inline, "base64").toString()
    : link && existsSync(mapFile) && readFileSync(mapFile, "utf8");
  return {
    lineStarts,
    map: json ? new SourceMap(JSON.parse(json)) : undefined,
    folder: dirname(link ? mapFile : original),
  };
}
