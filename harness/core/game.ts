import type { Case, Reply, Size, Trace } from "./case.js";
import type { Random } from "./random.js";

/** With the seed, these decide the case. The built-in game adds fields of its own to this interface. */
export interface GenerateOptions {
  /** The names of the mechanics that the case may use. */
  mechanics: readonly string[];
  /** Mechanics that should be on in every seed. */
  focus?: readonly string[];
  size: Size;
}

export interface GenerateContext extends GenerateOptions {
  /** This seed's random stream. A case made from it alone is shrunk by making it again from simpler draws. */
  random: Random;
}

/** A case as `generate` returns it. The setup or the script may be left out. */
export interface Generated<Step = string, Setup = unknown> extends Partial<Case<Step, Setup>> {
  /** For engines that have `moves`: how many random legal moves to add to the script. Default 40 if there is no script. */
  moves?: number;
}

/** All that the rig knows of a game. Only `generate` is required. */
export interface Game<Step = string, Setup = unknown> {
  /** Default: the module's file name. */
  name?: string;
  /** Raise it whenever a seed starts to give another case. Default 1. */
  version?: number;
  /** Depends on its arguments alone, never on an engine. */
  generate(seed: number, context: GenerateContext): Generated<Step, Setup>;
  /** Two to eight, by name. `--a`, `--b` and `--c` replace the first three. */
  engines?: Record<string, EngineSource<NoInfer<Step>, NoInfer<Setup>>>;
  /** Returns true for a case that is out of the game's scope. It is counted, and neither agrees nor fails. */
  discard?(generated: Case<Step, Setup>, replies: readonly Reply[]): boolean;
  /** Applied to each frame before it is compared; for text that the game's spec leaves open. */
  normalize?(frame: string): string;
  /** Numbers anywhere in a result agree if they are this close. */
  tolerance?: Tolerance;
  /** Differences that are meant. */
  known?: readonly KnownRule<NoInfer<Step>, NoInfer<Setup>>[];
  invariants?: readonly Invariant<NoInfer<Step>, NoInfer<Setup>>[];
  relations?: readonly Relation<NoInfer<Step>, NoInfer<Setup>>[];
  /** For relations that cost much: they are checked on one seed in this many, unless `--relations` says otherwise. Default 1. */
  relationsEvery?: number;

  mechanics?: readonly Mechanic[];
  reach?: Reach<NoInfer<Step>, NoInfer<Setup>>;
  /** Throws if the options name bad input, before any case is generated. */
  checkOptions?(options: GenerateOptions): Promise<void>;
  /** Returns what is wrong with a case that was read from a file, as "field: cause". */
  checkCase?(read: Case<unknown>): string | undefined;

  /** They take the place of the rig's own shrinking, except for `SCRIPT_PASSES`, which run last unless they are listed. */
  shrinkPasses?: readonly ShrinkPass<NoInfer<Step>, NoInfer<Setup>>[];
  /** What a setup holds, by noun, such as `{ minion: 3 }`. Shrinking lowers the sum. */
  parts?(setup: Setup): Record<string, number>;
  /**
   * What differs between two frames, with nothing particular to the case, such as "log: Sank against Broke". The words
   * before a colon say where, and those after it say how. Default: the label of the first differing line.
   */
  symptom?(a: string, b: string): string;
  /** The features that a case holds. The rig tries to shrink each away, and those that stay are the cause. */
  traits?(trace: Trace<Step, Setup>): string[];
  /** Each offers the case with one part changed for another, smaller or not. A trait that one of them can do without is no part of the cause. */
  variations?: readonly ShrinkPass<NoInfer<Step>, NoInfer<Setup>>[];
  /** Traits that many bugs need only as a trigger. They tell two bugs apart only if neither needs a rare trait. */
  commonTraits?: readonly string[];
  /** Why the engine refused the step of this frame, if it did. `replay` tells it. Default: what a function threw. */
  refusal?(frame: string): string | undefined;
  /** False for a frame that shows nothing of the state, so that agreeing on it does not put engines back in step. */
  showsState?(frame: string): boolean;
  /** The rules of the game's spec that most likely decide between two frames of a shrunk case, the likeliest first. */
  rules?(trace: Trace<Step, Setup>, a: string, b: string): Rule[];
  /** Small cases that each show some rules of the spec. Suspects and rules are ranked by the code that these run. */
  specCases?():
    | readonly SpecCase<NoInfer<Step>, NoInfer<Setup>>[]
    | Promise<readonly SpecCase<NoInfer<Step>, NoInfer<Setup>>[]>;
  render?: Render<NoInfer<Setup>>;

  /** The planted bug that `--canary` must find. */
  canary?: string;
  route?: Route<NoInfer<Step>, NoInfer<Setup>>;
  /** Takes the place of the route's `adapt`. A game with no `route` then takes that of the built-in game. */
  asPlayed?(generated: Case<Step, Setup>): Case<Step, Setup>;
  /** Whether a command with no batch mode prints no frame for this line. */
  skips?(line: string): boolean;
}

export type NamedGame<Step = string> = Game<Step> & { name: string; version: number };

/** A game as the harness holds it, whatever its steps are. */
export type LoadedGame = NamedGame<unknown> & {
  /** Whether the `command` of a known divergence matches this step. */
  isKnownStep?(step: unknown): boolean;
};

/** Returns the game as it is. It is there for the types, which flow from `generate` to the engines' `step`. */
export function defineGame<const Step, Setup, Made = Setup | Generated<Step, Setup>>(
  game: { generate(seed: number, context: GenerateContext): Made | Generated<Step, Setup> } & Omit<
    Game<Step, NoInfer<SetupOf<Made, Setup>>>,
    "generate"
  >,
): Game<Step, SetupOf<Made, Setup>> {
  return game as never;
}

/** For pure functions and programs, `generate` may return the input itself, in place of a case. */
type SetupOf<Made, Setup> = unknown extends Made ? Setup : true extends IsCase<Made> ? Setup : Made;
type IsCase<Made> = Made extends object
  ? string extends keyof Made
    ? false
    : keyof Made & ("setup" | "script") extends never
      ? false
      : true
  : false;

/** Two numbers agree if either bound holds. */
export interface Tolerance {
  /** The most that their difference may be, as a share of the larger one. */
  relative?: number;
  absolute?: number;
}

export interface KnownRule<Step = unknown, Setup = unknown> {
  reason: string;
  /** Whether this difference is meant. It is asked about each one of a generated case. */
  when(difference: Difference<Step, Setup>): boolean;
}

export interface Difference<Step = unknown, Setup = unknown> {
  setup: Setup;
  script: Step[];
  /** The step at which the engines differ. There is none at the start. */
  step?: Step;
  /** The steps that the engines took before it. */
  earlier: Step[];
  /** What each engine prints there, such as `result: 5`, in the game's order. */
  answers: string[];
}

/** A program that knows no protocol. It is run once for each case, and its output and exit code are compared. */
export interface ProgramEngine {
  /** A command and its first arguments, such as `sort -n`. */
  program: string;
}

/** The setup of a case for programs. */
export interface Invocation {
  args?: readonly (string | number | bigint)[];
  stdin?: string | Uint8Array;
}

/** A shell command, a plain program, a built program that takes planted bugs, an object of functions, or one pure function. */
export type EngineSource<Step = unknown, Setup = unknown> =
  | string
  | ProgramEngine
  | BuiltEngine
  // biome-ignore lint/suspicious/noExplicitAny: each engine has a state of its own type, which a record cannot infer.
  | FunctionEngine<Step, Setup, any>
  | PureEngine<unknown extends Step ? Setup : Step>;

/** Each function may be async. */
export interface FunctionEngine<Step = unknown, Setup = unknown, State = unknown> {
  start(setup: Setup): State | Promise<State>;
  /** What it returns or throws is compared. */
  step(state: State, step: Step): unknown;
  /** What it returns is compared at the start and after each step. */
  show?(state: State): unknown;
  /** The legal steps. The rig plays random ones, and compares the lists. */
  moves?(state: State): readonly Step[] | Promise<readonly Step[]>;
}

/** It is called with each step, or with the setup if there is no step. */
// It is a method's type, since TypeScript first holds a typed function against an input that it has not yet inferred.
export type PureEngine<Input = unknown> = { call(input: Input): unknown }["call"];

/** A Node.js program whose built files can be patched. Paths are relative to `root`. */
export interface BuiltEngine {
  name: string;
  root: string;
  /** The folder of its built files. */
  code: string;
  /** The folder of its `*.bug.json` files. */
  bugs: string;
  /** Its entry file, which takes the subcommand `batch`. */
  entry: string;
  /** The same program in one file, which starts faster; used unless it is patched. */
  bundle?: string;
  /** The shell command that builds it in a fresh tree; for `--against` and `bisect`. */
  build?: string;
  /** The folder of its source files. `nightly`, `replant` and `replay --watch` run `build` if one is newer than the built program. */
  sources?: string;
}

/** Also runs some seeds through another subcommand of the built engines, which starts them for that one case. */
export interface Route<Step = string, Setup = unknown> {
  name: string;
  /** A seed takes the route if it is a multiple of this number. */
  every: number;
  /** The program's arguments, with `{setup}` for the setup's file. The script is its standard input. */
  arguments: string;
  /** Returns the case as a person would write it. */
  adapt(generated: Case<Step, Setup>): Case<Step, Setup>;
  /** Returns the text of the setup or the script as a person's editor would save it. */
  saved(text: string): string;
}

export interface Mechanic {
  name: string;
  groups?: readonly string[];
  /** Mechanics that must be on for this one to fire. */
  needs?: readonly string[];
}

export interface Reach<Step = string, Setup = unknown> {
  /** Everything that should occur, by kind, such as `{ event: ["Damaged"] }`. */
  tags: Record<string, readonly string[]>;
  /** One observation for each command; one for a refused setup. */
  observe(observed: Case<Step, Setup>, reply: Reply): Observation[];
  /** Why two mechanics can never fire within one command, if they cannot. */
  impossible?(first: string, second: string): string | undefined;
}

export interface Observation {
  mechanics: string[];
  tags: Record<string, string[]>;
  /** Absent for what is no command, or is malformed on purpose. */
  outcome?: "accepted" | "refused";
  /** The game is over after this command. */
  over?: boolean;
}

/** Offers simpler cases, the boldest first. The rig keeps only valid, smaller ones that fail the same way. */
export type ShrinkPass<Step = string, Setup = unknown> = (trace: Trace<Step, Setup>) => Iterable<Case<Step, Setup>>;

export interface Breach {
  /** The frame that shows it. */
  index: number;
  message: string;
  /** The offending lines, as that frame prints them or, for a relation, its counterpart. Reports mark them. */
  lines?: readonly string[];
  /**
   * For a relation: the frames that answer to each other, by their indexes in the case and in the last related case. The
   * pair that breaks it comes first. Default: frames are paired by their places, or else by their steps.
   */
  pairs?: readonly (readonly [own: number, related: number])[];
}

export interface Invariant<Step = string, Setup = unknown> {
  name: string;
  /** The rules of the spec that it checks. A breach cites them. */
  rules?: readonly Rule[];
  check(trace: Trace<Step, Setup>): Breach | undefined;
}

export interface Relation<Step = string, Setup = unknown> {
  name: string;
  rules?: readonly Rule[];
  /** `rerun` gives the frames of a related case. */
  check(
    trace: Trace<Step, Setup>,
    rerun: (related: Case<Step, Setup>) => Promise<string[]>,
  ): Promise<Breach | undefined>;
}

export interface Rule {
  /** Such as "SEQ-2". */
  id: string;
  /** In Markdown. */
  text: string;
}

export interface SpecCase<Step = string, Setup = unknown> {
  case: Case<Step, Setup>;
  rules: readonly Rule[];
}

export interface Render<Setup = unknown> {
  /** A few lines that say what a setup holds. */
  setup(setup: Setup): string[];
  frame(frame: string): Picture;
}

export interface Picture {
  /** Rows of tiles, each a stack. */
  grid?: Piece[][][];
  rows?: { label: string; pieces: Piece[] }[];
}

export interface Piece {
  text: string;
  /** Any name. The page gives the pieces of one tone one colour. */
  tone?: string;
}
