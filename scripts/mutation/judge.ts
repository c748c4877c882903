import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { BuiltEngine } from "../../harness/core/game.js";
import { BatchEngine } from "../../harness/engines/batch-engine.js";
import { copyEngine } from "../../harness/engines/bugs.js";
import { DEFAULT_LIMITS } from "../../harness/engines/engine.js";
import { programOf } from "../../harness/engines/spec.js";
import type { Differing, Reference } from "../../harness/measure/reference.js";
import type { Mutant } from "./sample.js";

/** A mutant that loops is ended by its CPU time, which load cannot change. */
const CPU_SECONDS = { start: 4, seed: 0.025 };
export const LIMITS = { ...DEFAULT_LIMITS, timeoutMs: 120_000 };

export const SURVIVED = 0;
export const NO_JAVASCRIPT = -1;

/** Holds one mutant at a time against the engine's own answers. */
export class MutantJudge {
  readonly copy: BuiltEngine;

  constructor(
    engine: BuiltEngine,
    private readonly reference: Reference,
  ) {
    this.copy = copyEngine(engine);
  }

  /** Runs `use` while the copy holds the mutant. */
  async with<T>(mutant: Mutant, use: () => Promise<T>): Promise<T> {
    const path = join(this.copy.root, this.copy.code, mutant.file);
    const sound = readFileSync(path);
    writeFileSync(path, mutant.source());
    return use().finally(() => writeFileSync(path, sound));
  }

  /** Returns the first of the seeds that kills it, or one of the two constants above. */
  async verdict(mutant: Mutant, seeds: readonly number[]): Promise<number> {
    const found = await this.with(mutant, () => this.firstDifference(seeds));
    if (!found) return SURVIVED;
    return "fault" in found.answer && /^SyntaxError: (?!.*JSON)/m.test(found.answer.stderr)
      ? NO_JAVASCRIPT
      : found.seed;
  }

  async firstDifference(seeds: readonly number[]): Promise<Differing | undefined> {
    const seconds = Math.ceil(CPU_SECONDS.start + CPU_SECONDS.seed * seeds.length);
    const command = `ulimit -t ${seconds}; NODE_OPTIONS=--max-old-space-size=600 ${programOf(this.copy)} batch`;
    const tested = new BatchEngine({ command }, LIMITS);
    try {
      return (await this.reference.differences(tested, seeds).next()).value ?? undefined;
    } finally {
      tested.close();
    }
  }
}
