import { type Answer, type AnyCase, type Fault, type Reply, textAt } from "../core/case.js";
import { crashSignature, masked, ranOutOfMemory } from "../core/crash.js";
import type { Failure } from "../core/failure.js";
import { clip } from "../core/words.js";
import { namesOf } from "../engines/rig.js";
import { type Difference, differencesOf, type Judge } from "./differences.js";

/** The failures that the answers show by themselves, in the script's order. There is none if they agree. */
export function compare(rig: Judge, compared: AnyCase, answers: Answer[]): Failure[] {
  if ("frames" in answers[0] && !compared.expect && answers.every((answer) => answer === answers[0])) return [];
  const replies = answers.filter((answer): answer is Reply => !("fault" in answer));
  if (replies.length < answers.length)
    return [
      faultOf(rig, compared, answers),
      ...among(rig, compared, answers, replies),
      ...amongPlayed(rig, compared, answers),
    ];
  const [first] = replies;
  const { normal, differences } = differencesOf(rig, compared, replies);
  const all = answers.length === 2 ? "both engines" : "all the engines";
  if (differences.length === 0 && "error" in first && !compared.invalid && !compared.expect) {
    const message = `${all} refuse the setup: ${first.detail ?? first.error}`;
    // With the reason in the symptom, shrinking cannot slip to a setup that is invalid in another way.
    const symptom = first.detail ? `${first.error}: ${clip(masked(first.detail), 80)}` : first.error;
    return [{ case: compared, verdict: "invalid case", symptom, message, answers }];
  }
  const message = `${all} differ from the kept output`;
  return [
    ...differences.map((one): Failure => ({ case: compared, verdict: "diverge", ...one, answers: normal })),
    ...amongPlayed(rig, compared, answers),
    ...regressions(rig, compared, replies, normal).map(
      (one): Failure => ({ case: compared, verdict: "regressed", ...one, message, answers }),
    ),
  ].sort((x, y) => (x.index ?? 0) - (y.index ?? 0));
}

/** Where the engines as a whole have left the kept output. `normal` has the replies as they were compared. */
function regressions(rig: Judge, compared: AnyCase, replies: Reply[], normal: Reply[]): Difference[] {
  const { expect: kept } = compared;
  if (!kept) return [];
  const against = [...new Set(replies)].map((reply) => differencesOf(rig, compared, [kept, reply]));
  const areAlike = (some: Reply[], index?: number): boolean =>
    some.every((reply) => textAt(reply, index) === textAt(some[0], index));
  // A divergence, which may be known, must not hide a step at which no engine is right. Engines that agree within a
  // tolerance may still stand at different distances from the kept output.
  const isLeft = ({ index }: Difference): boolean =>
    areAlike(normal, index) || against.every((one) => one.differences.length > 0 && !areAlike(one.normal, index));
  const left = against.flatMap(({ differences }) => differences).filter(isLeft);
  const played = replies.findIndex((reply) => "frames" in reply);
  return left
    .filter(({ index }, i) => left.findIndex((other) => other.index === index) === i)
    .map((one) => (played > 0 ? { ...one, shown: [played, played] } : one));
}

/** The engine that refuses has been held against the kept output with the others. */
function amongPlayed(rig: Judge, compared: AnyCase, answers: Answer[]): Failure[] {
  const played = answers.filter((answer) => "frames" in answer);
  const failures = answers.some((answer) => "error" in answer) ? among(rig, compared, answers, played) : [];
  return failures.filter(({ verdict }) => verdict === "diverge");
}

/** One engine's crash or refusal may be known, and must not hide what the others get wrong. It stands in their failures as plain text. */
function among(rig: Judge, compared: AnyCase, answers: Answer[], some: Answer[]): Failure[] {
  const places = [...answers.keys()].filter((place) => some.includes(answers[place]));
  if (places.length === 0) return [];
  const others = { ...rig, engines: places.map((place) => rig.engines[place]) };
  const replies = places.map((place) => answers[place] as Reply);
  const { normal, differences } = differencesOf(others, compared, replies);
  const asText = (answer: Answer): Reply => ({ frames: [0, ...compared.script].map(() => textAt(answer)) });
  const all = answers.map((answer, place) => normal[places.indexOf(place)] ?? asText(answer));
  const failure = { case: compared, answers: all, silent: [...answers.keys()].filter((one) => !places.includes(one)) };
  const diverged = differences.map(({ shown = [0, 1], alone: _, ...one }): Failure => {
    return { ...failure, verdict: "diverge", ...one, shown: [places[shown[0]], places[shown[1]]] };
  });
  const message = "the engines that answer differ from the kept output";
  const regressed = regressions(others, compared, replies, normal).map(({ shown: [own] = [0], ...one }): Failure => {
    return { ...failure, verdict: "regressed", ...one, message, shown: [places[own], places[own]] };
  });
  return [...diverged, ...regressed];
}

function faultOf(rig: Judge, compared: AnyCase, answers: Answer[]): Failure {
  const names = namesOf(rig);
  const faults = answers.flatMap((answer, i): Fault[] => {
    if (!("fault" in answer)) return [];
    const hint = ranOutOfMemory(answer) ? ": out of memory (--max-memory sets the heap of a function engine)" : "";
    return [{ ...answer, message: `${names[i]} ${answer.message}${hint}` }];
  });
  const symptoms = faults.map((one) => [one.message.split(": ")[0], crashSignature(one)].filter(Boolean).join(": "));
  const message = faults.map((fault) => fault.message).join("; ");
  return { case: compared, verdict: faults[0].fault, symptom: symptoms.join("; "), message, answers };
}
