import type { Both, Case, Reply, Trace } from "./case.js";

export const SIZES = ["tiny", "small", "medium", "large", "max"] as const;
export type Size = (typeof SIZES)[number];

export interface GenerateOptions {
  /** The names of the mechanics that the case may use. */
  mechanics: readonly string[];
  size: Size;
  /** The folder that `--cards` names. */
  cards?: string;
}

/** All that the rig knows of a game. Only `generate` is required. */
export interface Game {
  /** Default: the module's file name. */
  name?: string;
  /** Raise it whenever a seed starts to give another case. Default 1. */
  version?: number;
  /** Depends on its arguments alone, never on an engine. */
  generate(seed: number, options: GenerateOptions): Case;
  /** Throws if the options name bad input, before any case is generated. */
  checkOptions?(options: GenerateOptions): Promise<void>;
  /** The defaults of `--a` and `--b`: shell commands, or built engines that take planted bugs. */
  engines?: Both<string | BuiltEngine>;
  /** The planted bug that `--canary` must find. */
  canary?: string;
  mechanics?: readonly Mechanic[];
  reach?: Reach;
  /** Run before the rig's own `SCRIPT_PASSES`, unless the list gives those a place. */
  shrinkPasses?: readonly ShrinkPass[];
  /** What a setup holds, by noun, such as `{ minion: 3 }`. Shrinking lowers the sum. */
  parts?(setup: unknown): Record<string, number>;
  invariants?: readonly Invariant[];
  relations?: readonly Relation[];
  /** Applied to each frame before it is compared; for text that the game's spec leaves open. */
  normalize?(frame: string): string;
  /** Where two frames differ, in a word or two. Shrinking keeps it. Default: the first differing line's label. */
  symptom?(a: string, b: string): string;
  /** The features that a shrunk case needs. Findings with like traits form a group. */
  traits?(trace: Trace): string[];
  /** Traits that many causes need only to set something off, or to make it show. They count for less. */
  commonTraits?: readonly string[];
  render?: Render;
  /** The case as a person's files would hold it, for the engines' `play` commands. */
  asPlayed?(generated: Case): Case;
  /** Whether a command with no batch mode prints no frame for this line. */
  skips?(line: string): boolean;
}

export type NamedGame = Game & { name: string; version: number };

/** A Node.js program whose built files can be patched. Paths are relative to `root`. */
export interface BuiltEngine {
  name: string;
  root: string;
  /** The folder of its built files. */
  code: string;
  /** The folder of its `*.bug.json` files. */
  bugs: string;
  /** Its entry file, which takes the subcommands `batch` and `play SETUP`. */
  entry: string;
  /** The same program in one file, which starts faster; used unless it is patched. */
  bundle?: string;
}

export interface Mechanic {
  name: string;
  groups?: readonly string[];
  /** Mechanics that must be on for this one to fire. */
  needs?: readonly string[];
}

export interface Reach {
  /** Everything that should occur, by kind, such as `{ event: ["Damaged"] }`. */
  tags: Record<string, readonly string[]>;
  /** One observation for each command; one for a refused setup. */
  observe(observed: Case, reply: Reply): Observation[];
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
export type ShrinkPass = (trace: Trace) => Iterable<Case>;

export interface Breach {
  /** The frame that shows it. */
  index: number;
  message: string;
}

export interface Invariant {
  name: string;
  check(trace: Trace): Breach | undefined;
}

export interface Relation {
  name: string;
  /** `rerun` gives the frames of a related case, on the engine that gave the trace. */
  check(trace: Trace, rerun: (related: Case) => Promise<string[]>): Promise<Breach | undefined>;
}

export interface Render {
  /** A few lines that say what a setup holds. */
  setup(setup: unknown): string[];
  frame(frame: string): Picture;
}

export interface Picture {
  /** Rows of tiles, each a stack. */
  grid?: Piece[][][];
  rows?: { label: string; pieces: Piece[] }[];
}

export interface Piece {
  text: string;
  tone: "plain" | "word" | "unit" | "hurt";
}
