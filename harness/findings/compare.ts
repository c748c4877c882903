import { type Answer, type Both, type Case, type Reply, SIDES, UNNAMED_ERROR } from "../core/case.js";
import type { Game } from "../core/game.js";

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

/** How one case failed. Two failures with one verdict and symptom fail the same way. */
export interface Failure extends Both<Answer> {
  verdict: Verdict;
  /** Where it shows, with nothing particular to the case. For an oracle, its name. */
  symptom: string;
  message: string;
  /** The frame that shows it, if one does. */
  index?: number;
}

/** The verdict that two answers give by themselves; nothing if they agree. */
export function compare(game: Game, compared: Case, { a, b }: Both<Answer>): Failure | undefined {
  if ("fault" in a || "fault" in b) return faultOf({ a, b });
  const difference = differenceOf(game, a, b);
  if (difference) return { verdict: "diverge", ...difference, a, b };
  if ("error" in a && !compared.invalid && !compared.expect) {
    const message = `both engines refuse the setup: ${a.detail ?? a.error}`;
    return { verdict: "invalid case", symptom: a.error, message, a, b };
  }
  const wrong = compared.expect && differenceOf(game, compared.expect, a);
  return wrong && { verdict: "regressed", ...wrong, message: "both engines differ from the kept output", a, b };
}

function faultOf(answers: Both<Answer>): Failure {
  const faults = SIDES.flatMap((side) => {
    const answer = answers[side];
    return "fault" in answer ? [{ ...answer, message: `engine-${side} ${answer.message}` }] : [];
  });
  return {
    verdict: faults[0].fault,
    symptom: faults.map(({ message }) => message.split(":")[0]).join(", "),
    message: faults.map(({ message }) => message).join("; "),
    ...answers,
  };
}

export function differenceOf(
  game: Game,
  a: Reply,
  b: Reply,
): Pick<Failure, "symptom" | "message" | "index"> | undefined {
  if (a === b) return undefined;
  if ("error" in a || "error" in b) {
    const errors = [a, b].map((reply) => ("error" in reply ? reply.error : undefined));
    const alike = errors[0] === errors[1] || (!errors.includes(undefined) && errors.includes(UNNAMED_ERROR));
    return alike ? undefined : { symptom: "setup", message: "the engines judge the setup differently", index: 0 };
  }
  const normal = (frame = ""): string => game.normalize?.(frame) ?? frame;
  const length = Math.max(a.frames.length, b.frames.length);
  for (let index = 0; index < length; index++) {
    if (a.frames[index] === b.frames[index]) continue;
    const [left, right] = [normal(a.frames[index]), normal(b.frames[index])];
    if (left === right) continue;
    const symptom = (game.symptom ?? firstLabel)(left, right);
    return { symptom, message: `the engines differ in: ${symptom}`, index };
  }
  return undefined;
}

export function firstDifference<T>(a: readonly T[], b: readonly T[]): number {
  const index = a.findIndex((item, i) => item !== b[i]);
  return index < 0 ? a.length : index;
}

/** The words with which the first differing line starts in both frames, or else the number of its differing field. */
function firstLabel(a: string, b: string): string {
  const lines = [a.split("\n"), b.split("\n")];
  const at = firstDifference(lines[0], lines[1]);
  const [left, right] = lines.map((frame) => (frame[at] ?? "").trim().split(/\s+/));
  const field = firstDifference(left, right);
  const label = /^[A-Za-z]+( [A-Za-z]+)*(?=[:= ]|$)/.exec(left.slice(0, field).join(" "))?.[0];
  return label ?? `field ${field + 1}`;
}

export function sameWay(first: Failure, second: Failure | undefined): second is Failure {
  return second?.verdict === first.verdict && second.symptom === first.symptom;
}

/** What an answer shows at a frame, as text. */
export function textAt(answer: Answer, index = 0): string {
  if ("frames" in answer) return answer.frames[index] ?? "";
  return "error" in answer ? `(${answer.error})` : `(${answer.message})`;
}

/** The frames of the first engine that gave any. */
export function framesOf({ a, b }: Both<Answer>): string[] {
  return "frames" in a ? a.frames : "frames" in b ? b.frames : [];
}
