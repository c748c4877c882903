import { type Answer, textAt } from "../../core/case.js";
import { type Failure, isFault } from "../../core/failure.js";
import type { Finding } from "../../core/result.js";
import { stepText } from "../../core/step-text.js";
import { counterpartsOf } from "../counterparts.js";
import {
  allEngines,
  type Cast,
  caseLines,
  earlierTexts,
  ifItWorks,
  setupLines,
  shownAt,
  sizeText,
} from "../failure-text.js";
import type { Column, Packed, PackedFinding, ShownCase } from "../page-data.js";

/** The cases may take up this many characters of the page, and one case a tenth of that. */
const ROOM = 3_200_000;
/** A case with more frames is drawn only if it leads a group; its text is always there. */
const MOST_DRAWN = { member: 6, leader: 200 };
const MOST_EARLIER_CASES = 32;

/** Where the page's cases come from. */
export interface CaseStore {
  failure(name: string): Failure;
  firstSeen(name: string): Failure | undefined;
  packed(value: unknown): Packed;
}

/** Packs the first finding of every list, then the second of each, and so on while there is room. */
export function packedFindings(cast: Cast, lists: Finding[][], store: CaseStore): Record<string, PackedFinding> {
  const packed: Record<string, PackedFinding> = {};
  let room = ROOM;
  const add = (finding: Finding, view: keyof PackedFinding, place: number): void => {
    const { name, shrunk = "fully" } = finding;
    const failure = view === "shrunk" ? store.failure(name) : originalOf(finding, store);
    if (!failure) return;
    const text = store.packed({
      size: sizeText(cast.game, failure.case, view === "shrunk" ? shrunk : "not"),
      caveats: caveatsOf(cast, finding, failure, view),
      ...shownCase(cast, failure, place === 0 ? MOST_DRAWN.leader : MOST_DRAWN.member),
    } satisfies ShownCase);
    if (text.length > ROOM / 10) return;
    room -= text.length;
    packed[name] = { ...packed[name], [view]: text };
  };
  const longest = Math.max(0, ...lists.map(({ length }) => length));
  for (let place = 0; place < longest && room > 0; place++) {
    const row = lists.flatMap((list) => list.at(place) ?? []);
    for (const finding of row) if (finding.settled && room > 0) add(finding, "shrunk", place);
    for (const finding of row) if (room > 0) add(finding, "original", place);
  }
  return packed;
}

/** The run saw the case's first failure. If that is a known one, the finding is a later one. */
function originalOf({ name, behind, verdict, message }: Finding, store: CaseStore): Failure | undefined {
  const seen = store.firstSeen(name);
  if (!seen || !behind || seen.case.before || seen.case.origin?.flaky) return seen;
  const what = verdict === "diverge" ? "the engines differ" : message;
  return { ...seen, verdict, index: behind.index, message: what, lines: undefined, related: undefined };
}

function caveatsOf({ game }: Cast, finding: Finding, failure: Failure, view: keyof PackedFinding): string[] {
  const { settled, verdict, behind } = finding;
  const isCompared = !isAlikeAt(failure) && !isFault(failure);
  return [
    !settled && "It was seen once, after other cases, and not tried again. A replay may not show it.",
    verdict === "flaky" && "It fails only in some runs, so a replay tries it many times.",
    Boolean(failure.case.before?.length) && "It fails only after the earlier cases below, which a replay runs too.",
    behind && view === "original" && `Its first difference is a known one (${behind.reason}).`,
    isCompared && game.normalize && 'Frames that differ are shown as the game\'s "normalize" left them.',
    isCompared && game.tolerance && "Numbers that agree within the tolerance are shown as one engine gave them.",
  ].filter((text) => typeof text === "string");
}

function shownCase(cast: Cast, failure: Failure, mostDrawn: number): Omit<ShownCase, "size" | "caveats"> {
  const { case: shown, message, verdict, lines } = failure;
  const [[index = failure.index] = []] = counterpartsOf(failure);
  const textOf = (earlier: typeof shown): string => caseLines(cast.game, earlier).join("\n");
  return {
    message,
    index,
    against: verdict === "regressed" ? "the kept output" : isAlikeAt(failure) ? "an oracle" : "each other",
    offending: lines,
    earlier: earlierTexts(shown, textOf, MOST_EARLIER_CASES).flatMap((text) => text.split("\n")),
    setup: setupLines(cast.game, shown.setup),
    steps: shown.script.map(stepText),
    columns: columnsOf(cast, failure, mostDrawn),
  };
}

/** The verdict of a flaky or leaked failure no longer says what broke, so the answers must. */
function isAlikeAt(failure: Failure): boolean {
  const { verdict, answers, index } = failure;
  const areEqual = answers.every((answer) => textAt(answer, index) === textAt(answers[0], index));
  return verdict.startsWith("broken") || (areEqual && !isFault(failure));
}

function columnsOf({ game, engines }: Cast, failure: Failure, mostDrawn: number): Column[] {
  const { case: shown, verdict, related, answers, silent = [] } = failure;
  const column = (name: string, answer: Answer): Column => {
    const { stderr } = answer;
    const thrownAt = "fault" in answer ? undefined : answer.thrownAt;
    if (!("frames" in answer))
      return { name, frames: [], instead: shownAt(answer), isFault: "fault" in answer, stderr, thrownAt };
    const { frames } = answer;
    const drawn = game.render && frames.length <= mostDrawn;
    const pictures = drawn ? frames.map((frame) => ifItWorks(() => game.render?.frame(frame)) ?? null) : undefined;
    return { name, frames, stderr, thrownAt, pictures };
  };
  const own = answers.map((answer, i) =>
    silent.includes(i)
      ? { name: engines[i], frames: [], instead: textAt(answer), isFault: true }
      : column(engines[i], answer),
  );
  const printed = own.map(({ frames, instead, stderr }) => JSON.stringify([frames, instead, stderr || ""]));
  const areOne = !isFault(failure) && printed.every((text) => text === printed[0]);
  const columns = areOne ? [{ ...own[0], name: allEngines(engines) }] : own;
  if (verdict === "regressed" && shown.expect) columns.unshift(column("the kept output", shown.expect));
  if (!related) return columns;
  const places = Object.fromEntries(counterpartsOf(failure).toReversed());
  const lines = caseLines(game, related.case);
  return [...columns, { ...column("the related case", related.answer), related: { lines, places } }];
}
