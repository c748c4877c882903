import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { SIDES } from "../core/case.js";
import { badInput } from "../core/errors.js";
import type { BuiltEngine, EngineSource } from "../core/game.js";
import { listsMoves } from "../core/make.js";
import { type CallOptions, DEFAULTS, type EngineOptions, type LimitOptions } from "../core/options.js";
import type { EngineRecord } from "../core/result.js";
import { positiveDuration, read, wholeNumber } from "../core/values.js";
import { bugFile, bugNames } from "./bugs.js";
import { type Project, treeAt, workingTree } from "./builds.js";
import { importable } from "./compile.js";
import { type Limits, MEGABYTE } from "./engine.js";
import { filesNamedBy } from "./fingerprint.js";
import type { Loaded } from "./game-module.js";
import { commitAt, commitOf, git } from "./git.js";
import type { EngineSpec, Rig } from "./rig.js";
import { builtSpec, commandSpec, hostedSpec, inlineSpec } from "./spec.js";

/** One of the run's engines, before anything is built or planted. */
interface Choice {
  name: string;
  key: string;
  source: EngineSource | undefined;
  /** The folder that a command runs in, if it is not the current one. */
  cwd?: string;
  /** Whether the game's own engine in this place has `moves`. A command that replaces it is asked for them too. */
  listsMoves?: boolean;
}

const isBuilt = (source: Choice["source"]): source is BuiltEngine => typeof source === "object" && "entry" in source;

export function limitsOf({ timeout, maxReply }: LimitOptions): Limits {
  return {
    timeoutMs: read("timeout", timeout, positiveDuration) ?? DEFAULTS.timeout,
    maxReplyBytes: (read("maxReply", maxReply, wholeNumber(1, 500)) ?? DEFAULTS.maxReply) * MEGABYTE,
  };
}

/** Turns a game and the options into engines that can be started. */
export class EngineChoices {
  readonly #choices: Choice[];

  constructor(
    private readonly loaded: Loaded,
    private readonly options: EngineOptions & CallOptions,
  ) {
    const own = Object.entries(loaded.game.engines ?? {});
    if (own.length > SIDES.length) throw badInput(`engines: a game has at most ${SIDES.length}`);
    const byLetter = own.every(([key]) => SIDES.includes(key));
    const given = [options.a, options.b, options.c];
    this.#choices = SIDES.flatMap((side, i): Choice[] => {
      const [key, source] = (byLetter ? own.find(([letter]) => letter === side) : own[i]) ?? [side, undefined];
      if (given[i] === undefined && !source && i >= 2) return [];
      const choice =
        given[i] === undefined
          ? this.#ofModule(byLetter ? `engine-${side}` : key, key, source)
          : { name: `engine-${side}`, key, source: given[i] };
      return [{ ...choice, listsMoves: listsMoves(source) }];
    });
  }

  /** The place of the engine with that letter or name. */
  placeOf(wanted: string, option: string): number {
    const named = this.#choices.findIndex(({ name, key }) => name === wanted || key === wanted);
    const place = named >= 0 ? named : SIDES.slice(0, this.#choices.length).indexOf(wanted);
    if (place >= 0) return place;
    const known = this.#choices.map(({ name }, i) => `${SIDES[i]} (${name})`).join(", ");
    throw badInput(`${option}: no engine is called "${wanted}". The engines: ${known}`);
  }

  has(place: number): boolean {
    return this.#choices[place].source !== undefined;
  }

  /** The engine that `--engine`, `--repo` and `--build` speak of. */
  get subject(): number {
    return this.placeOf(this.options.engine ?? (this.has(1) ? "b" : "a"), "--engine");
  }

  /** The engines as they are now. With a commit, the subject is built at that commit. */
  async rig(commit?: string): Promise<Rig> {
    const { against } = this.options;
    const subject = against === undefined && commit === undefined ? -1 : this.subject;
    const engineAt = (place: number): Promise<EngineSpec> =>
      place === subject && commit !== undefined ? this.at(place, commit) : this.current(place);
    const rig = { game: this.loaded.game, limits: limitsOf(this.options) };
    if (against === undefined) return { ...rig, engines: await Promise.all(this.#choices.map((_, i) => engineAt(i))) };
    const old = await this.at(subject, await commitOf(this.project(subject).repo, against, "--against"));
    old.record.name += ` at ${against}`;
    const now = await engineAt(subject);
    return { ...rig, engines: subject === 0 ? [now, old] : [old, now] };
  }

  /** Stands for the engines in the result of a run that was stopped while they were built. */
  unbuilt(): EngineRecord[] {
    return this.#choices.map(({ name }) => ({ name, command: "not built", plants: [], fingerprint: "" }));
  }

  /** The engine as it is now, with its planted bugs. */
  async current(place: number): Promise<EngineSpec> {
    const { repo, build, signal } = this.options;
    const moved = (repo !== undefined || build !== undefined) && place === this.subject;
    const plants = [...new Set(this.options.plant)]
      .map((text) => this.findBug(text))
      .filter(({ places }) => places.includes(place));
    const names = plants.map(({ name }) => name);
    const project = moved ? this.project(place) : undefined;
    const spec = await this.#spec(place, names, project && (await workingTree(project, signal)));
    return { ...spec, home: project?.repo ?? spec.home, listsMoves: this.#choices[place].listsMoves };
  }

  /** The engine as built at that commit. */
  async at(place: number, commit: string): Promise<EngineSpec> {
    const spec = await this.#spec(place, [], await treeAt(this.project(place), commit, this.options.signal));
    const { listsMoves } = this.#choices[place];
    return { ...spec, listsMoves, home: undefined, record: { ...spec.record, commit, dirty: false } };
  }

  project(place: number): Project {
    const { source, cwd } = this.#choices[place];
    const { repo, build } = place === this.subject ? this.options : {};
    if (repo !== undefined && !existsSync(repo)) throw badInput(`--repo: ${repo}: there is no such folder`);
    if (!isBuilt(source)) return { repo: resolve(repo ?? cwd ?? "."), build };
    if (repo === undefined && source.root.includes("/node_modules/"))
      throw badInput(`--repo: ${source.name} is installed without its history; name a checkout of it`);
    return { repo: resolve(repo ?? source.root), build: build ?? source.build };
  }

  /** `NAME` is looked for in the last engine first. `a:NAME`, `b:NAME` and `both:NAME` say where. */
  findBug(text: string): { places: number[]; name: string } {
    const [, where, name] = /^(?:(\w+):)?(.*)$/s.exec(text) as RegExpExecArray;
    const asked = where === undefined || where === "both" ? [0, 1] : [this.placeOf(where, "--plant")];
    const found = asked.filter((place) => {
      const { source } = this.#choices[place];
      return isBuilt(source) && !name.includes("..") && existsSync(bugFile(source, name));
    });
    if (where === undefined ? found.length > 0 : found.length === asked.length)
      return { places: where === undefined ? found.slice(-1) : found, name };
    const lists = asked.map((place) => {
      const { source } = this.#choices[place];
      return `Engine ${SIDES[place]} has: ${isBuilt(source) ? bugNames(source).join(", ") : "none; only a built-in engine takes one"}`;
    });
    throw badInput([`no planted bug is named "${text}"`, ...lists].join("\n"));
  }

  /** Paths in a module are relative to the module. A command whose files are only in the current folder runs there. */
  #ofModule(name: string, key: string, source: EngineSource | undefined): Choice {
    const { module } = this.loaded;
    const folder = module?.given === undefined ? undefined : dirname(module.source);
    if (isBuilt(source))
      return { name: source.name, key, source: { ...source, root: resolve(folder ?? ".", source.root) } };
    const staysHere = typeof source === "string" && filesNamedBy(source).length > filesNamedBy(source, folder).length;
    return { name, key, source, cwd: staysHere ? undefined : folder };
  }

  /** `tree` is a copy of the engine's project to run it from. */
  async #spec(place: number, plants: string[], tree?: string): Promise<EngineSpec> {
    const { name, key, source, cwd } = this.#choices[place];
    const { module } = this.loaded;
    if (!source) throw badInput(`--${SIDES[place]}: a command is needed for this engine`);
    if (typeof source === "string") return this.#commandIn(place, await commandSpec(name, source, tree ?? cwd), tree);
    if (isBuilt(source)) return builtSpec({ ...source, root: tree ?? source.root }, plants);
    if (!module && tree) throw badInput("a function engine has a history only if its game is given as a module");
    if (!module) return inlineSpec(name, key);
    const copy = tree && join(tree, relative(this.project(place).repo, module.source));
    const megabytes = read("maxMemory", this.options.maxMemory, wholeNumber(16, 1e6)) ?? DEFAULTS.maxMemory;
    return hostedSpec(name, key, copy ? { ...module, source: copy, file: await importable(copy) } : module, megabytes);
  }

  /** A command that names its files in the checkout would run today's code at every commit, and always agree with itself. */
  async #commandIn(place: number, spec: EngineSpec, tree?: string): Promise<EngineSpec> {
    const repo = tree && this.project(place).repo;
    if (!repo || repo === tree) return spec;
    const top = (await git(repo, "rev-parse", "--show-toplevel")).trim();
    const pinned = filesNamedBy(spec.command, tree).find(
      (file) => file.startsWith(`${top}/`) && !file.startsWith(`${tree}/`),
    );
    if (pinned)
      throw badInput(`--${SIDES[place]}: name ${pinned} relative to ${repo}, so that each commit runs its own copy`);
    return spec;
  }
}

/** Adds each engine's commit to its record. It is apart from `rig` so that the engines can start meanwhile. */
export async function recordCommits({ engines }: Rig): Promise<void> {
  const homes = new Map([...new Set(engines.map(({ home }) => home))].map((home) => [home, commitAt(home)]));
  for (const { home, record } of engines) Object.assign(record, await homes.get(home));
}
