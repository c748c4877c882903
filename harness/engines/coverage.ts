import { existsSync, readFileSync, truncateSync } from "node:fs";
import type { Profiler } from "node:inspector";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { AnyCase } from "../core/case.js";
import { shellWord } from "../core/words.js";
import { builtFile } from "../files/package.js";
import { type Engine, Request } from "./engine.js";
import { openEngine } from "./lineup.js";
import { scratchFolder } from "./reaper.js";
import type { EngineSpec, Rig } from "./rig.js";
import { SourcePlaces } from "./source-places.js";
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
  readonly places: SourcePlaces;

  constructor(rig: Rig, spec: EngineSpec) {
    this.places = new SourcePlaces(spec);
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

  close(): void {
    this.#engine.close();
  }
}

/** How often the code at that offset of a function ran, over these counts of the function. */
export function countAt(parts: readonly Counted[] = [], offset: number): number {
  const innermost = ({ ranges }: Counted): number =>
    ranges.findLast(({ startOffset, endOffset }) => startOffset <= offset && offset < endOffset)?.count ?? 0;
  return parts.reduce((sum, part) => sum + innermost(part), 0);
}
