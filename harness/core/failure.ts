import { type Answer, type AnyCase, textAt } from "./case.js";

export const VERDICTS = [
  "diverge",
  "crash",
  "hang",
  "flaky",
  "leaked state",
  "invalid case",
  "broken invariant",
  "broken relation",
  "regressed",
] as const;
export type Verdict = (typeof VERDICTS)[number];

/** One way in which one case failed, with the evidence. */
export interface Failure {
  case: AnyCase;
  verdict: Verdict;
  /** For a flaky or leaked failure on which the engines agree: the verdict that it would have if it were steady. */
  was?: Verdict;
  /** What shows, with nothing particular to the case. For an oracle, its name. */
  symptom: string;
  message: string;
  /** The frame that shows it. For a crash or a hang it is known only once the command has been searched for. */
  index?: number;
  /** One for each engine. Frames that differ are as the game's `normalize` left them. */
  answers: Answer[];
  /** With three or more engines: the two whose difference is shown, and the one that disagrees with all the others. */
  shown?: [number, number];
  alone?: number;
  /** The engines that crashed, hung or refused while others differed. Each frame of such an answer only tells of that. */
  silent?: number[];
  /** For an oracle that only some engines break: their places. The breach is that of the first. */
  breakers?: number[];
  /** For a broken oracle: the offending lines, if it names them. */
  lines?: string[];
  /** For a broken relation: the related case, what it gave, and the relation's own `pairs`. */
  related?: { case: AnyCase; answer: Answer; pairs?: [own: number, related: number][] };
  /** Until it is judged: the first failure of each other case that its seed ran, which are the seed's own and its related ones. */
  others?: Failure[];
}

/** A failure as files and the library's results hold it: the first two answers have fields of their own. */
export type StoredFailure = Omit<Failure, "answers" | "others"> & { a: Answer; b: Answer; more?: Answer[] };

export function stored({ answers: [a, b, ...more], others: _, ...failure }: Failure): StoredFailure {
  return { ...failure, a, b, ...(more.length > 0 && { more }) };
}

export function restored({ a, b, more = [], ...failure }: StoredFailure): Failure {
  return { ...failure, answers: [a, b, ...more] };
}

/** What a shrunk failure was shown to need. */
export interface Cause {
  verdict: Verdict;
  symptom: string;
  traits: string[];
  /** In a game with `traits`: the rare ones among them, and the other symptoms that the case's variations show. */
  core?: string[];
  alsoShows?: string[];
  was?: Verdict;
}

/** What all the failures of one bug had in common, beyond their cause. findings/signs.ts finds and tests them. */
export interface Signs {
  /** Facts that held for each one, such as `b prints result: -1`. */
  always: string[];
  /** The labels of the lines that differed in any of them. Absent if any line may differ. */
  labels?: string[];
}

/** The frames of the first engine that gave any. */
export function framesOf({ answers }: Failure): string[] {
  return answers.find((answer) => "frames" in answer)?.frames ?? [];
}

/** What the two engines whose difference is shown print at the failing frame. */
export function shownTexts({ shown = [0, 1], answers, index }: Failure): [string, string] {
  return [textAt(answers[shown[0]], index), textAt(answers[shown[1]], index)];
}

export function isFault({ answers }: Failure): boolean {
  return answers.some((answer) => "fault" in answer);
}

/** The step at which it fails; nothing at the start, or if that is not known. */
export function failingStep({ case: { script }, index }: Failure): unknown {
  return index ? script[index - 1] : undefined;
}

/** Regular expressions, all of which must match. */
export interface Match {
  command?: string;
  lines?: string;
  crash?: string;
}
