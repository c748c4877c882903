import {
  type Answer,
  type AnyCase,
  type Fault,
  type Origin,
  type Refusal,
  type Reply,
  textAt,
  UNNAMED_ERROR,
} from "../core/case.js";
import { crashSignature, masked, ranOutOfMemory } from "../core/crash.js";
import type { Failure } from "../core/failure.js";
import { START_THREW, THREW } from "../core/function-engine.js";
import { inHook } from "../core/hooks.js";
import { differingLines, labelOf, lineSymptom } from "../core/lines.js";
import { tolerated } from "../core/tolerance.js";
import { clip, listed } from "../core/words.js";
import { namesOf, type Rig } from "../engines/rig.js";
import { withDataKeysMarked } from "./data-keys.js";

const OUTCOME = RegExp(`^(result|${THREW})\\b`);
const MOVE = /^move\b/;

type Judge = Pick<Rig, "game" | "engines">;
type Difference = Pick<Failure, "symptom" | "message" | "index" | "shown" | "alone">;
type Differences = { normal: Reply[]; differences: Difference[] };
/** Two engines, and the labels of the lines in which they have differed since they last agreed. */
type Pair = { places: [number, number]; outOfStep: string[] };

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

/**
 * Returns the first difference, and each later one that does not just carry the one before it on: it is between two other
 * engines, they were back in step in between, or it is in lines of other labels. `normal` has the replies with differing frames normalized.
 */
function differencesOf(rig: Judge, compared: AnyCase, replies: Reply[]): Differences {
  const [{ game }, { origin }] = [rig, compared];
  if (replies.every((reply) => reply === replies[0])) return { normal: replies, differences: [] };
  const played = replies.filter((reply) => "frames" in reply);
  if (played.length < replies.length) return { normal: replies, differences: refusalDifferences(rig, replies) };

  const frames = played.map((reply) => [...reply.frames]);
  const differences: Difference[] = [];
  const places = [...replies.keys()];
  const pairs = places.flatMap((i) => places.slice(i + 1).map((j): Pair => ({ places: [i, j], outOfStep: [] })));
  // A rule is asked about every result, and about every move or line of the state that did not differ before.
  const hasRules = Boolean(game.known?.length);
  // Dropping a known step may make the later moves illegal, so it cannot show whether a difference in those was its own.
  const isKnownMove = (index: number): boolean =>
    index > 0 &&
    rig.engines.some(({ listsMoves }) => listsMoves) &&
    Boolean(game.isKnownStep?.(compared.script[index - 1]));
  let judgesMoves = hasRules;
  /** Whether a line that stays different accounts for all else that differs in its frame. */
  const spreads = (label: string): boolean => !hasRules && !(judgesMoves && MOVE.test(label));
  for (let index = 0; index < Math.max(...frames.map(({ length }) => length)); index++) {
    let texts = frames.map((own) => own[index] ?? "");
    if ((game.normalize || game.tolerance) && texts.some((text) => text !== texts[0])) {
      ({ texts } = tolerated(
        game,
        texts.map((text) => normalized(game, text, origin)),
      ));
      for (const [i, own] of frames.entries()) own[index] = texts[i];
    }
    const marked = (shown: number[]): string[] => {
      const both = shown.map((place) => texts[place]);
      return game.symptom ? both : withDataKeysMarked(game, compared, both);
    };
    const anew: Split["shown"][] = [];
    for (const pair of pairs) {
      const [i, j] = pair.places;
      const showsState = (): boolean =>
        inHook("showsState", origin, () => [texts[i], texts[j]].every((text) => game.showsState?.(text) ?? true));
      if (texts[i] === texts[j]) {
        if (pair.outOfStep.length > 0 && showsState()) pair.outOfStep = [];
        continue;
      }
      judgesMoves ||= isKnownMove(index);
      const [left, right] = marked(pair.places);
      // All moves have one label, so each is known by its text, its side and how often it is listed.
      const labels = differingLines(left, right).flatMap((lines, side) =>
        lines.map((line) =>
          judgesMoves && MOVE.test(line)
            ? `${line} ${side} ${lines.filter((other) => other === line).length}`
            : labelOf(line),
        ),
      );
      const carries = (label: string): boolean =>
        pair.outOfStep.includes(label) && !(judgesMoves && OUTCOME.test(label));
      const carriesOn =
        labels.some((label) => carries(label) && spreads(label)) || (judgesMoves && labels.every(carries));
      if (!carriesOn) anew.push(pair.places);
      // What has come back in step is a new difference the next time.
      const kept = judgesMoves && showsState() ? [] : pair.outOfStep;
      pair.outOfStep = [...new Set([...kept, ...labels])];
    }
    const split = anew.length > 0 && splitOf(rig, texts, anew[0]);
    if (!split) continue;
    const [left, right] = marked(split.shown);
    const symptom = inHook("symptom", origin, () => (game.symptom ?? lineSymptom)(left, right)) + split.suffix;
    differences.push({ symptom, message: `the engines differ in: ${symptom}`, index, ...split.fields });
  }
  const normal = played.map(({ extra: _, ...reply }, i) => ({ ...reply, frames: frames[i] }));
  return { normal, differences };
}

/** For replies of which some refuse the setup. A refusal by exit code alone matches any named one. */
function refusalDifferences(rig: Judge, replies: Reply[]): Difference[] {
  const refusals = replies.filter((reply) => "error" in reply);
  const named = refusals.find(({ error }) => error !== UNNAMED_ERROR)?.error ?? UNNAMED_ERROR;
  const errorOf = ({ error }: Refusal): string => `refused: ${error === UNNAMED_ERROR ? named : error}`;
  const texts = replies.map((reply) => ("error" in reply ? errorOf(reply) : ""));
  const split = splitOf(rig, texts);
  // Only what a function engine threw is in the symptom. Any other detail is free text, which may change as the case shrinks.
  const thrown = refusals.find(({ error, detail }) => error === START_THREW && detail !== undefined)?.detail;
  const symptom = `setup${thrown === undefined ? "" : `: throwing ${clip(masked(thrown), 80)}`}${split?.suffix}`;
  return split ? [{ message: "the engines judge the setup differently", index: 0, ...split.fields, symptom }] : [];
}

export function normalized(game: Judge["game"], frame: string, origin?: Origin): string {
  if (!game.normalize) return frame;
  return inHook("normalize", origin, () => {
    const normal: unknown = game.normalize?.(frame);
    if (typeof normal !== "string") throw new TypeError("it must return a string");
    return normal;
  });
}

interface Split {
  shown: [number, number];
  fields: Pick<Failure, "shown" | "alone">;
  /** Names the engines at the end of the symptom, since the same difference in another engine is another bug. */
  suffix: string;
}

/** How the engines fall into camps by these texts; nothing if all are equal. It shows the given two, or the first that differ. */
function splitOf(rig: Judge, texts: readonly string[], two?: Split["shown"]): Split | undefined {
  const [first, other] = two ?? [0, texts.findIndex((text) => text !== texts[0])];
  if (other < 0) return undefined;
  if (texts.length === 2) return { shown: [0, other], fields: {}, suffix: "" };
  const camps = [...new Set(texts)].map((text) => [...texts.keys()].filter((place) => texts[place] === text));
  const alone = camps.length === 2 ? camps.find(({ length }) => length === 1)?.[0] : undefined;
  // A symptom says what the second engine has too much or too little of.
  const shown: Split["shown"] = alone === first ? [other, first] : [first, other];
  const names = namesOf(rig);
  const who =
    alone === undefined
      ? camps.map((camp) => listed(camp.map((place) => names[place]))).join(" against ")
      : `${names[alone]} alone`;
  return { shown, fields: { shown, alone }, suffix: ` (${who})` };
}
