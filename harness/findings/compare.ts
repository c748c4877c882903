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
  // Engines that agree within a tolerance may still stand at different distances from the kept output.
  const against = (kept: Reply): Difference[][] =>
    (rig.game.tolerance ? replies : [first]).map((reply) => differencesOf(rig, compared, [kept, reply]).differences);
  const wrong = (compared.expect && against(compared.expect).find(({ length }) => length > 0)) || [];
  const message = `${all} differ from the kept output`;
  // A divergence at one step, which may be known, must not hide a step at which all the engines are wrong.
  const areAlike = ({ index }: Difference): boolean =>
    differences.length === 0 || normal.every((reply) => textAt(reply, index) === textAt(normal[0], index));
  return [
    ...differences.map((one): Failure => ({ case: compared, verdict: "diverge", ...one, answers: normal })),
    ...amongPlayed(rig, compared, answers),
    ...wrong
      .filter(areAlike)
      .map((one): Failure => ({ case: compared, verdict: "regressed", ...one, message, answers })),
  ].sort((x, y) => (x.index ?? 0) - (y.index ?? 0));
}

function amongPlayed(rig: Judge, compared: AnyCase, answers: Answer[]): Failure[] {
  const played = answers.filter((answer) => "frames" in answer);
  return answers.some((answer) => "error" in answer) ? among(rig, compared, answers, played) : [];
}

/** One engine's crash or refusal may be known, and must not hide that two others differ. It stands in their failures as plain text. */
function among(rig: Judge, compared: AnyCase, answers: Answer[], some: Answer[]): Failure[] {
  const places = [...answers.keys()].filter((place) => some.includes(answers[place]));
  if (places.length < 2) return [];
  const others = { ...rig, engines: places.map((place) => rig.engines[place]) };
  const { normal, differences } = differencesOf(
    others,
    compared,
    places.map((place) => answers[place] as Reply),
  );
  const asText = (answer: Answer): Reply => ({ frames: [0, ...compared.script].map(() => textAt(answer)) });
  const all = answers.map((answer, place) => normal[places.indexOf(place)] ?? asText(answer));
  const failure = { case: compared, answers: all, silent: [...answers.keys()].filter((one) => !places.includes(one)) };
  return differences.map(({ shown = [0, 1], alone: _, ...one }): Failure => {
    return { ...failure, verdict: "diverge", ...one, shown: [places[shown[0]], places[shown[1]]] };
  });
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
