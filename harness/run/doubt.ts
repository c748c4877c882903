/** A case that has failed before and now passes is not always fixed. */

import { type Answer, type AnyCase, SIDES, textAt } from "../core/case.js";
import type { Failure } from "../core/failure.js";
import { NOT_PLAYED, START_THREW, THREW } from "../core/function-engine.js";
import { differingLabels, labelOf } from "../core/lines.js";
import { DEFAULTS } from "../core/options.js";
import type { Pin } from "../core/result.js";
import { commandLine } from "../core/site.js";
import { tolerated } from "../core/tolerance.js";
import { clip, listed } from "../core/words.js";
import { jsonOf } from "../core/written.js";
import { namesOf, type Rig } from "../engines/rig.js";
import { portable } from "../files/project.js";
import { compare } from "../findings/compare.js";
import { normalized } from "../findings/differences.js";
import { brokenInvariants } from "../findings/invariants.js";
import { underPatterns } from "../findings/patterns.js";
import type { Run } from "./context.js";
import { type Failed, goesBySeed, isNewlyRefused } from "./failed.js";

/** A longer case is not spelt out in a command. */
const MOST_INLINE = 600;

/** A step that threw or was not played, a returned or named error, or a program that failed. */
const ERROR_LINE = RegExp(
  `^(${THREW}|${NOT_PLAYED}|result\\S*: "?error\\b|result\\.error(: "|\\.)|result\\.exitCode: [1-9])|\\b([A-Z]\\w*)?(Error|Exception)\\b`,
  "m",
);

/** The error and the result. The state that follows them may well have been mended. */
function gistOf(frame: string): string {
  return frame
    .split("\n")
    .filter((line, i) => i === 0 || line.startsWith("result") || ERROR_LINE.test(line))
    .join("\n");
}

/** A message may quote a number of its case. */
const sortOf = (gist: string): string => gist.replace(/-?\d+/g, "N");

/** Every error that `start` throws has the same name, so its message tells them apart. */
export function framesOf(answer: Answer): string[] {
  if ("frames" in answer) return answer.frames;
  return ["error" in answer && answer.error === START_THREW ? `(${START_THREW}: ${answer.detail})` : textAt(answer)];
}

/** One engine's crash or refusal may be known, and must not hide the others' error. */
function fullestOf(answers: Answer[]): Answer[] {
  const played = answers.filter((answer) => "frames" in answer);
  return played.length > 0 ? played : answers.filter((answer) => "error" in answer);
}

/** Engines that all give an error which none of them gave before may all be broken, unless a regression case expects it. */
export function newErrorIn(run: Run, answers: Answer[], was: Failed): string | undefined {
  // The stored answers are then those of another case.
  if (goesBySeed(was)) return undefined;
  const { game } = run.rig;
  const isError = (answer: Answer, i: number): boolean => !("frames" in answer) || ERROR_LINE.test(textAt(answer, i));
  // A stored answer is as it was compared. `normalize` may mask an id that the error quotes, but it may also mix the
  // error with the state. So each form counts.
  const forms = [game, underPatterns(game, run.excuses.patterns)];
  const gistsAt = (answer: Answer, i: number): string[] => {
    const frame = framesOf(answer).at("frames" in answer ? i : 0);
    return frame === undefined
      ? []
      : [frame, ...forms.map((one) => normalized(one, frame, was.case.origin))].map(gistOf);
  };
  const isExpected = (sort: string): boolean =>
    (run.kept ?? []).some(
      ({ expect }) => expect && framesOf(expect).some((_, at) => gistsAt(expect, at).map(sortOf).includes(sort)),
    );
  const isOld = (answer: Answer, i: number): boolean => {
    const given = (was.answers ?? []).flatMap((one) => gistsAt(one, i));
    const wasGiven = (gist: string): boolean =>
      given.some((old) => new Set(tolerated(game, [old, gist]).texts).size === 1);
    return gistsAt(answer, i).some((gist) => wasGiven(gist) || isExpected(sortOf(gist)));
  };
  const replies = fullestOf(answers);
  const error = replies
    .slice(0, 1)
    .flatMap(framesOf)
    .find((_, i) => replies.every((one) => isError(one, i) && !isOld(one, i)));
  return error && clip(gistOf(error).replaceAll("\n", ", "), 120);
}

/** Tells of such an error, and how to accept it. */
export function doubtOf(run: Run, answers: Answer[], was: Failed, now?: Failure): string | undefined {
  const isRefused = isNewlyRefused(was, now);
  // While a regression case has its file, a refusal is a regression. Deleting the file lets the case go.
  if (isRefused && (was.case.expect || was.wasKept)) return undefined;
  // A valid case must not be refused, even with an error that one engine gave before.
  const error = newErrorIn(run, answers, isRefused ? { case: was.case } : was);
  const side = SIDES[answers.indexOf(fullestOf(answers)[0])];
  return error && `every engine now answers ${error} (if that is right, ${keeping(run, was.case, side)})`;
}

/** Why the case would pass today even with the answers that made it fail. */
export function unmendedIn(rig: Rig, answers: Answer[], was: Failure, pin: Pin): string | undefined {
  const { game } = rig;
  const [names, earlier] = [namesOf(rig), Object.values(pin).map(({ name }) => name)];
  const left = earlier.filter((name) => !names.includes(name));
  const isSame = (name: string, i: number): boolean =>
    textAt(answers[i], was.index) === textAt(was.answers[earlier.indexOf(name)] ?? answers[i], was.index);
  if (left.length > 0 && left.length < earlier.length && names.every(isSame))
    return `the game no longer compares ${listed(left)}`;
  if (names.length < earlier.length) return undefined;
  const hidden = was.verdict === "diverge" && hiddenLabel(game, answers, was);
  if (hidden) return `the engines no longer show ${hidden}`;
  // The fix of a relation may show in the related case alone.
  const isChecked = was.verdict === "broken relation" && game.relations?.some(({ name }) => name === was.symptom);
  const breaks = (answer: Answer): boolean =>
    "frames" in answer && brokenInvariants(game, { case: was.case, frames: answer.frames }).length > 0;
  const stillFails =
    isChecked ||
    (was.related !== undefined && was.verdict !== "broken relation") ||
    was.answers.length !== names.length ||
    compare(rig, was.case, was.answers).length > 0 ||
    was.answers.some(breaks);
  return stillFails ? undefined : "the game now accepts the answers that failed";
}

/** A label that differed and is no longer shown. A fix may take lines away too, but it leaves those that the right engine had. */
function hiddenLabel(game: Rig["game"], answers: Answer[], was: Failure): string | undefined {
  const withRoot = (label: string): string[] =>
    label === "" || label.startsWith(THREW) ? [] : [label.split(/[.[]/)[0], label];
  const labelsIn = (frames: string[]): string[] =>
    frames
      .flatMap((frame) => frame.split("\n"))
      .flatMap((line) => (line.endsWith(": undefined") ? [] : withRoot(labelOf(line))));
  const before = was.answers.map((answer) => textAt(answer, was.index));
  const differed = [...new Set(before.flatMap((frame) => differingLabels(before[0], frame)).flatMap(withRoot))];
  const now = new Set(labelsIn(answers.flatMap(framesOf).map((frame) => normalized(game, frame, was.case.origin))));
  const lost = before.map((frame) => differed.filter((label) => !now.has(label) && labelsIn([frame]).includes(label)));
  return lost.every(({ length }) => length > 0) ? lost[0].at(-1) : undefined;
}

function keeping({ journal }: Run, { expect: _, ...one }: AnyCase, side: string): string {
  const { plan, night } = journal.record.progress;
  const { site, replayFlags, regressionsFolder = DEFAULTS.regressions } = plan;
  const reading = (plan.regressionsFolder ?? night) ? "" : `, and give runs --regressions ${regressionsFolder}`;
  const json = jsonOf(one);
  const file = json.length > MOST_INLINE ? journal.saveUnproved(one) : undefined;
  const flags = ["--right", side, "--name", "NAME", "--regressions", regressionsFolder, ...replayFlags];
  return `keep it as a regression case${reading}: ${commandLine(site, "keep", ...flags, portable(file) ?? json)}`;
}
