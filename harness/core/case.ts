/** What both engines are fed. It is self-contained, so a saved one replays the same for ever. */
export interface Case {
  setup: unknown;
  script: string[];
  /** The setup may be invalid on purpose, so two equal refusals agree. */
  invalid?: boolean;
  /** Indexes of the script's lines that are malformed on purpose. */
  malformed?: number[];
  /** Goes through the engines' `play` commands, as a person's files would. */
  via?: "play";
  /** Cases to run first in the same processes; for state that leaks. */
  before?: Case[];
  /** The right reply; in a regression case. */
  expect?: Reply;
  origin?: Origin;
}

export interface Origin {
  game?: string;
  seed?: number;
  generator?: number;
  source?: string;
}

export interface Frames {
  frames: string[];
  keys?: string[];
}

export interface Refusal {
  error: string;
  detail?: string;
}

export type Reply = Frames | Refusal;

/** The engine gave no reply that could be used. Nonsense counts as a crash. */
export interface Fault {
  fault: "crash" | "hang";
  message: string;
  stderr: string;
}

export type Answer = Reply | Fault;

/** A case with the frames that it gave: the start frame, then one for each line. */
export interface Trace {
  case: Case;
  frames: readonly string[];
}

/** A command with no batch mode refuses a setup by its exit code alone, which matches any named error. */
export const UNNAMED_ERROR = "refused with exit code 2";

export const SIDES = ["a", "b"] as const;
export type Side = (typeof SIDES)[number];
export type Both<T> = Record<Side, T>;

export function both<T>(make: (side: Side) => T): Both<T> {
  return { a: make("a"), b: make("b") };
}
