import { randomUUID } from "node:crypto";
import { closeSync, existsSync, fstatSync, ftruncateSync, openSync, readSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Answer, AnyCase } from "../../core/case.js";
import { shellWord } from "../../core/words.js";
import { builtFile } from "../../files/package.js";
import { CLOSED, type Engine, type Farewell, Request } from "../engine.js";
import { openEngine } from "../lineup.js";
import { scratchFolder } from "../reaper.js";
import type { EngineSpec, Rig } from "../rig.js";
import { SourcePlaces } from "../source-places.js";
import { programOf } from "../spec.js";
import { type CachedFile, cachedFile } from "./cache.js";
import { type EngineTrace, LOADING, NO_ID, recordsIn, SETTINGS_VARIABLE, type TraceSettings } from "./record.js";

/** This thread's folders of instrumented files, by whether they have comparisons. */
const caches = new Map<boolean, string>();

/** An engine whose code is instrumented, so that it tells what each case runs. It tells nothing unless it runs on Node. */
export class TracedEngine implements Engine {
  readonly places: SourcePlaces;
  readonly #engine: Engine;
  readonly #cache: string;
  readonly #log: number;
  readonly #files = new Map<number, CachedFile>();
  readonly #traces = new WeakMap<AnyCase, EngineTrace>();
  /** The records that have been read ahead of their replies, by request. */
  readonly #ahead = new Map<number, EngineTrace[]>();
  #bytesRead = 0;
  #open = 0;
  #last: Promise<unknown> = Promise.resolve();
  #isClosed = false;

  constructor(
    rig: Rig,
    private readonly spec: EngineSpec,
    withComparisons = false,
  ) {
    this.places = new SourcePlaces(spec);
    const known = caches.get(withComparisons);
    // The scratch folders go when a library call ends.
    this.#cache = known !== undefined && existsSync(known) ? known : scratchFolder();
    caches.set(withComparisons, this.#cache);
    const log = join(this.#cache, `${randomUUID()}.log`);
    this.#log = openSync(log, "a+");
    const game = spec.hosted && realpathSync(spec.hosted);
    const settings: TraceSettings = { log, cache: this.#cache, game, withComparisons };
    const tracer = `--import=${pathToFileURL(builtFile("tracer.js")).href}`;
    const variables = `${SETTINGS_VARIABLE}=${shellWord(JSON.stringify(settings))} NODE_OPTIONS="$NODE_OPTIONS "${shellWord(tracer)}`;
    const command = spec.running ? `${programOf({ ...spec.running, bundle: undefined })} batch` : spec.command;
    this.#engine = openEngine(rig, { ...spec, command: `export ${variables}; ${command}` });
  }

  /** The host marks each record with its request. Any other program gets one case at a time. */
  ask(request: Request): Promise<Answer> {
    if (this.spec.hosted) return this.#ask(request, request.id);
    const answer = this.#last.then(() => this.#ask(request, NO_ID));
    this.#last = answer;
    return answer;
  }

  /** What it ran for a case that it has answered. */
  traceOf(asked: AnyCase): EngineTrace | undefined {
    return this.#traces.get(asked);
  }

  /** Runs the case. Only a function engine tells its operands. */
  async trace(asked: AnyCase, withOperands = false): Promise<EngineTrace | undefined> {
    await this.ask(new Request(asked, withOperands ? { withOperands } : undefined));
    return this.traceOf(asked);
  }

  /** How often each branch ran before the first case. */
  get atLoad(): Map<number, number> {
    return countsIn(this.#ahead.get(LOADING)?.[0]);
  }

  file(id: number): CachedFile {
    if (!this.#files.has(id)) this.#files.set(id, cachedFile(this.#cache, id));
    return this.#files.get(id) as CachedFile;
  }

  finish(): Promise<Farewell> {
    return this.#engine.finish();
  }

  close(): void {
    this.#engine.close();
    if (!this.#isClosed) closeSync(this.#log);
    this.#isClosed = true;
  }

  async #ask(request: Request, id: number): Promise<Answer> {
    this.#open++;
    const answer = await this.#engine.ask(request);
    if (this.#isClosed) throw CLOSED;
    if (!this.#ahead.has(id)) this.#readOn();
    const parts = this.#ahead.get(id);
    this.#ahead.delete(id);
    if (parts) this.#traces.set(request.asked, parts.reduce(joined));
    // Every record has been read once every request has taken its own.
    if (--this.#open === 0) {
      ftruncateSync(this.#log);
      this.#bytesRead = 0;
    }
    return answer;
  }

  #readOn(): void {
    const bytes = new Uint8Array(Math.max(0, fstatSync(this.#log).size - this.#bytesRead));
    readSync(this.#log, bytes, 0, bytes.length, this.#bytesRead);
    const start = this.#bytesRead;
    for (const [id, trace, end] of recordsIn(bytes.buffer)) {
      this.#ahead.set(id, [...(this.#ahead.get(id) ?? []), trace]);
      this.#bytesRead = start + end;
    }
  }
}

/** A program may write one reply in several parts. */
function joined(first: EngineTrace, second: EngineTrace): EngineTrace {
  const counts = countsIn(first);
  for (const [branch, count] of countsIn(second)) counts.set(branch, count + (counts.get(branch) ?? 0));
  return { ...first, branches: Float64Array.from([...counts].flat()) };
}

/** How often each branch ran. */
export function countsIn(trace: EngineTrace | undefined): Map<number, number> {
  const [counts, branches] = [new Map<number, number>(), trace?.branches ?? []];
  for (let i = 0; i < branches.length; i += 2) counts.set(branches[i], branches[i + 1]);
  return counts;
}
