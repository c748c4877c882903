/** What every engine is fed. It is self-contained, so a saved one replays the same for ever. */
export interface Case<Step = string, Setup = unknown> {
  setup: Setup;
  /** One step for each command. */
  script: Step[];
  /** Its fields that are `undefined` reach the engines. Otherwise they are left out, as in JSON. */
  keepsUndefined?: boolean;
  /** The setup may be invalid on purpose, so equal refusals agree. */
  invalid?: boolean;
  /** Indexes of the steps that are malformed on purpose. */
  malformed?: number[];
  /** The name of the game's route that the case takes, in place of the batch protocol. */
  via?: string;
  /** Cases to run first in the same processes; for state that leaks. */
  before?: Case<Step, Setup>[];
  /** The right reply; in a regression case. */
  expect?: Reply;
  origin?: Origin;
}

/** A case of any game, as the harness handles it. */
export type AnyCase = Case<unknown>;

export const SIZES = ["tiny", "small", "medium", "large", "max"] as const;
export type Size = (typeof SIZES)[number];

/** The generator's options as the user gave them, without the defaults. A run's plan and each of its cases record them. */
export interface GeneratorChoice {
  only?: string[];
  without?: string[];
  focus?: readonly string[];
  size?: Size;
  /** Options that the rig does not know. They go to `generate` as they are, and each has a flag of its name. */
  own?: Record<string, string>;
}

export interface Origin {
  game?: string;
  seed?: number;
  /** It is that seed's edge case, and not the case of the seed itself. */
  edge?: boolean;
  generator?: number;
  /** The generator's options that made this case, if any differs from its default. */
  options?: GeneratorChoice;
  source?: string;
  /** The draws from which the generator makes this case, with a space between two. Shrinking works on them. */
  draws?: string;
  /** The case does not fail in every run, so a replay tries it several times. */
  flaky?: boolean;
  /** In a witness: how it failed when it was filed. */
  symptom?: string;
}

/** Which generated case is meant. */
export type Seeded = Pick<Origin, "seed" | "edge">;

/** The name of a generated case's finding, which `gen` and `replay` take too. */
export function nameOf({ seed, edge }: Seeded): string {
  return `${edge ? "edge-" : ""}${seed}`;
}

/** Such as "seed 17" or "edge-17". */
export function seedText(seeded: Seeded): string {
  return `${seeded.edge ? "" : "seed "}${nameOf(seeded)}`;
}

export interface Frames {
  frames: string[];
  /** From a function engine, by frame: the stack of what its step threw. It is never compared. */
  thrownAt?: Record<number, string>;
  /** The reply's other fields, if the request had further fields too. */
  extra?: Record<string, unknown>;
  stderr?: string;
}

export interface Refusal {
  error: string;
  detail?: string;
  thrownAt?: Frames["thrownAt"];
  stderr?: string;
}

export type Reply = Frames | Refusal;

/** The engine gave no reply that could be used. Nonsense counts as a crash. */
export interface Fault {
  fault: "crash" | "hang";
  message: string;
  stderr: string;
  exitCode?: number;
}

export type Answer = Reply | Fault;

/** A case with the frames that it gave: the start frame, then one for each step. */
export interface Trace<Step = string, Setup = unknown> {
  case: Case<Step, Setup>;
  frames: readonly string[];
}

/** A command with no batch mode refuses a setup by its exit code alone, which matches any named error. */
export const UNNAMED_ERROR = "refused with exit code 2";

/** Flags and results call the engines by these letters, in the game's order. */
export const SIDES = [..."abcdefgh"];

/** The stack of what a function engine threw at that frame. */
export function stackAt(answer: Answer, index = 0): string | undefined {
  return "fault" in answer ? undefined : answer.thrownAt?.[index];
}

/** What an answer shows at a frame, as text. */
export function textAt(answer: Answer, index = 0): string {
  if ("frames" in answer) return answer.frames[index] ?? "";
  return "error" in answer ? `(${answer.error})` : `(${answer.message})`;
}
