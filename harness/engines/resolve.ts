import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { SIDES } from "../core/case.js";
import { MISSING } from "../core/crash.js";
import { badInput, engineError, RigError } from "../core/errors.js";
import type { BuiltEngine } from "../core/game.js";
import { isProgram, listsMoves } from "../core/make.js";
import { type CallOptions, DEFAULTS, type EngineOptions, type LimitOptions } from "../core/options.js";
import type { EngineRecord } from "../core/result.js";
import { positiveDuration, read, wholeNumber } from "../core/values.js";
import { bugFile, bugNames } from "./bugs.js";
import { type Project, treeAt, workingTree } from "./builds.js";
import { type Choice, folderOf, isBuilt, projectOf, specIn, specOf, unwrapped } from "./choice.js";
import { type Limits, MEGABYTE } from "./engine.js";
import type { Loaded } from "./game-module.js";
import { commitOf } from "./git.js";
import { filesNamedBy } from "./named-paths.js";
import { type EngineSpec, type Rig, startsForEachCase } from "./rig.js";
import { DOES_NOT_START, startError } from "./start-check.js";
import { isInside, type Tree } from "./tree.js";
import { filesToWatch } from "./watched.js";

/** An engine that neither the game nor a flag gives has no source. */
type Named = Omit<Choice, "source" | "heap"> & Partial<Pick<Choice, "source">>;

export function limitsOf({ timeout, maxReply }: LimitOptions): Limits {
  return {
    timeoutMs: read("timeout", timeout, positiveDuration) ?? DEFAULTS.timeout,
    maxReplyBytes: (read("maxReply", maxReply, wholeNumber(1, 500)) ?? DEFAULTS.maxReply) * MEGABYTE,
  };
}

/** Turns a game and the options into engines that can be started. */
export class EngineChoices {
  readonly #choices: Named[];
  readonly #madeAt = Date.now();
  #working: Promise<Tree> | undefined;

  constructor(
    private readonly loaded: Loaded,
    private readonly options: EngineOptions & CallOptions,
  ) {
    const own = Object.entries(loaded.game.engines ?? {});
    if (own.length > SIDES.length) throw badInput(`engines: a game has at most ${SIDES.length}`);
    // Engines that are named f and g are the first two, and no flag stands for a later place than c.
    const byLetter = own.every(([key]) => SIDES.includes(key)) && own.some(([key]) => key <= "c");
    const given = [options.a, options.b, options.c];
    const places = SIDES.flatMap((side, i): Named[] => {
      const [key, source] = (byLetter ? own.find(([letter]) => letter === side) : own[i]) ?? [side, undefined];
      if (given[i] === undefined && !source && i >= 2) return [];
      if (given[i] !== undefined && source && key !== side && own.some(([name]) => name === side))
        throw badInput(
          `--${side}: stands for the place of the engine "${key}", but another engine is called "${side}"; rename it, or put it in that place`,
        );
      const choice =
        given[i] === undefined
          ? this.#ofModule(byLetter ? `engine-${side}` : key, key, unwrapped(source))
          : { name: `engine-${side}`, key, source: given[i] };
      return [{ ...choice, listsMoves: listsMoves(source), isProgram: isProgram(source) }];
    });
    // Engines a and c need no b between them.
    const filled = places.filter(({ source }) => source !== undefined);
    this.#choices = filled.length >= 2 ? filled : places;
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

  /** The engine that stands in this place of the rig. Under `--against`, both places hold the subject. */
  chosenAt(place: number): number {
    return this.options.against === undefined ? place : this.subject;
  }

  /** Whether the rig builds this engine itself, each time that it runs. */
  builds(place: number): boolean {
    const { build, repo } = this.options;
    const isCheckout = repo !== undefined && isBuilt(this.#choices[place].source);
    return (build !== undefined || isCheckout) && place === this.subject;
  }

  /** The built engines that run from where they lie, as someone has last built them. */
  builtInPlace(): BuiltEngine[] {
    return this.#choices.flatMap(({ source }, place) => (isBuilt(source) && !this.builds(place) ? source : []));
  }

  async filesToWatch(): Promise<string[]> {
    const places = this.options.against === undefined ? [...this.#choices.keys()] : [this.subject];
    return (await Promise.all(places.map((place) => filesToWatch(this.#choiceAt(place), this.builds(place))))).flat();
  }

  /** The engines as they are now. With a commit, the subject is built at that commit. */
  async rig(commit?: string): Promise<Rig> {
    const { against } = this.options;
    const subject = against === undefined && commit === undefined ? -1 : this.subject;
    const engineAt = (place: number): Promise<EngineSpec> =>
      place === subject && commit !== undefined ? this.at(place, commit) : this.current(place);
    const rig = { game: this.loaded.game, limits: limitsOf(this.options) };
    if (against === undefined) return { ...rig, engines: await Promise.all(this.#choices.map((_, i) => engineAt(i))) };
    const older = await commitOf((await this.project(subject)).top, against, "--against");
    // Today's build comes first, so that one which writes outside its copy is seen before the older one does.
    const now = await engineAt(subject);
    const old = await this.at(subject, older);
    old.record.name += ` at ${against}`;
    return { ...rig, engines: subject === 0 ? [now, old] : [old, now] };
  }

  /** Stands for the engines in the result of a run that was stopped while they were built. */
  unbuilt(): EngineRecord[] {
    return this.#choices.map(({ name }) => ({ name, command: "not built", plants: [], fingerprint: "" }));
  }

  /** The engine as it is now, with its planted bugs. */
  async current(place: number): Promise<EngineSpec> {
    const plants = [...new Set(this.options.plant)]
      .map((text) => this.findBug(text))
      .filter(({ places }) => places.includes(place))
      .map(({ name }) => name);
    const choice = this.#choiceAt(place);
    if (this.builds(place))
      return { ...(await specIn(await this.#workingTree(place), choice, plants)), home: folderOf(choice) };
    const spec = await specOf(choice, plants);
    if (this.options.repo !== undefined && place === this.subject) return { ...spec, home: folderOf(choice) };
    return (await this.#builtWithSubject(place, spec)) ?? spec;
  }

  /** The subject's build, made once, for the engine in this place to run in. */
  async #workingTree(place: number): Promise<Tree> {
    this.#working ??= this.project(this.subject).then((project) => workingTree(project, this.options.signal));
    const tree = await this.#working;
    tree.linkOutside((await this.project(place)).files);
    return tree;
  }

  /** Another engine of the subject's repository runs from its build too, or it might be stale. One that git lacks cannot. */
  async #builtWithSubject(place: number, { home, files }: EngineSpec): Promise<EngineSpec | undefined> {
    if (this.options.build === undefined || isBuilt(this.#choices[place].source)) return undefined;
    try {
      if (!(await this.project(place)).build) return undefined;
      const tree = await this.#workingTree(place);
      const spec = await specIn(tree, this.#choiceAt(place), []);
      const starts = spec.files.length >= files.length || !startsForEachCase(spec);
      return starts && !(await startError(spec, this.options.signal)) ? { ...spec, home } : undefined;
    } catch (error) {
      if (!(error instanceof RigError)) throw error;
    }
  }

  /** The engine as built at that commit. It rejects, with the cause, unless the build starts and runs its own files. */
  async at(place: number, commit: string, plants: string[] = []): Promise<EngineSpec> {
    const { signal } = this.options;
    const project = await this.project(place);
    try {
      this.#refuseShared(project, project.files);
      const { tree, lacks } = await treeAt(project, commit, signal);
      const advice = lacks ? `${lacks}; give --build a command that installs them` : undefined;
      if (advice && !project.build && project.files.some((file) => file.includes("/node_modules/")))
        throw engineError(advice);
      const spec = await specIn(tree, this.#choiceAt(place), plants, true);
      this.#refuseShared(
        project,
        spec.files.map((file) => realpathSync(file)).filter((file) => !isInside(file, realpathSync(tree.root))),
      );
      const error = await startError(spec, signal);
      // Some commands end with an error whenever their input ends.
      const isUsual = async (): Promise<unknown> =>
        typeof this.#choices[place].source === "string" && startError(await this.current(place), signal);
      if (error && !(await isUsual())) {
        const hint =
          advice ??
          (project.build || !MISSING.test(error)
            ? undefined
            : "if it needs files that git does not hold, give --build");
        throw engineError(`${DOES_NOT_START}: ${error.replaceAll(tree.root, "")}${hint ? ` (${hint})` : ""}`);
      }
      return { ...spec, home: undefined, record: { ...spec.record, commit, dirty: false } };
    } catch (error) {
      if (!(error instanceof RigError) || error.code === "write") throw error;
      throw engineError(`${this.#choices[place].name} cannot be built at ${commit.slice(0, 10)}: ${error.message}`);
    }
  }

  /** A file that a build has written outside its copy is the same for every commit. */
  #refuseShared({ build, top }: Project, files: readonly string[]): void {
    const shared = build && files.find((file) => !isInside(file, top) && statSync(file).ctimeMs > this.#madeAt + 1);
    if (shared)
      throw engineError(`the build writes ${shared}, which all commits would share; let it write into the repository`);
  }

  /** Where the engine lies, and how it is built. `--build` also serves another engine of the subject's repository. */
  async project(place: number): Promise<Project> {
    const { subject, options } = this;
    const commands = this.#choices.flatMap(({ source }) => (typeof source === "string" ? source : []));
    const project = { ...(await projectOf(this.#choiceAt(place))), commands };
    if (options.build === undefined || (place !== subject && isBuilt(this.#choices[place].source))) return project;
    const folder = folderOf(this.#choiceAt(subject));
    return isInside(folder, project.top) ? { ...project, folder, build: options.build } : project;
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
  #ofModule(name: string, key: string, source: Choice["source"] | undefined): Named {
    const { module } = this.loaded;
    const folder = module?.given === undefined ? undefined : dirname(module.source);
    if (isBuilt(source))
      return { name: source.name, key, source: { ...source, root: resolve(folder ?? ".", source.root) } };
    const staysHere = typeof source === "string" && filesNamedBy(source).length > filesNamedBy(source, folder).length;
    return { name, key, source, cwd: staysHere ? undefined : folder, module };
  }

  /** The engine in that place, moved to the folder of `--repo` if it is the subject. */
  #choiceAt(place: number): Choice {
    const { source, cwd, ...named } = this.#choices[place];
    if (!source) throw badInput(`--${SIDES[place]}: a command is needed for this engine`);
    const repo = this.options.repo !== undefined && place === this.subject ? resolve(this.options.repo) : undefined;
    if (repo && !existsSync(repo)) throw badInput(`--repo: ${this.options.repo}: there is no such folder`);
    const heap = read("maxMemory", this.options.maxMemory, wholeNumber(16, 1e6)) ?? DEFAULTS.maxMemory;
    return { ...named, source: repo && isBuilt(source) ? { ...source, root: repo } : source, cwd: repo ?? cwd, heap };
  }
}
