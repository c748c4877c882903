import type { Answer, AnyCase } from "./case.js";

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
  /** What shows, with nothing particular to the case. For an oracle, its name. */
  symptom: string;
  message: string;
  /** The frame that shows it. For a crash or a hang it is known only once the command has been searched for. */
  index?: number;
  /** The engines' answers. Frames that differ are as the game's `normalize` left them. */
  a: Answer;
  b: Answer;
  more?: Answer[];
  /** With three or more engines: the two whose difference is shown, and the one that disagrees with all the others. */
  shown?: [number, number];
  alone?: number;
  /** For a broken relation: the related case, and what it gave. */
  related?: { case: AnyCase; answer: Answer };
}

/** What a shrunk failure was shown to need. */
export interface Cause {
  verdict: Verdict;
  symptom: string;
  traits: string[];
  /** In a game with `traits`: those of them that are not common, and the other symptoms that the case's variations show. */
  core?: string[];
  alsoShows?: string[];
}

export function answersOf({ a, b, more = [] }: Failure): Answer[] {
  return [a, b, ...more];
}

export function withAnswers([a, b, ...more]: readonly Answer[]): Pick<Failure, "a" | "b" | "more"> {
  return more.length > 0 ? { a, b, more } : { a, b };
}

/** The frames of the first engine that gave any. */
export function framesOf(failure: Failure): string[] {
  return answersOf(failure).find((answer) => "frames" in answer)?.frames ?? [];
}

export function isFault(failure: Failure): boolean {
  return answersOf(failure).some((answer) => "fault" in answer);
}

export function sameSymptom(first: Omit<Cause, "traits">, second: Omit<Cause, "traits">): boolean {
  return first.verdict === second.verdict && first.symptom === second.symptom;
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

/** An entry of the known divergences that is in force tonight. */
export interface Excuse {
  reason: string;
  /** What its witnesses showed on tonight's engines. */
  causes: Cause[];
  match?: Match;
}
