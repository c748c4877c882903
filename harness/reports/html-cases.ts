import type { Answer } from "../core/case.js";
import { type Failure, isFault } from "../core/failure.js";
import type { Finding, Shrunk } from "../core/result.js";
import { stepText } from "../core/step-text.js";
import { allEngines, type Cast, caseLines, ifItWorks, setupLines, shownAt, sizeText } from "./failure-text.js";
import type { Column, PackedFinding, ShownCase } from "./page-data.js";

/** The cases may take up this many characters of the page, and one case a tenth of that. */
const ROOM = 3_200_000;
/** A case with more frames is drawn only if it leads a group; its text is always there. */
const MOST_DRAWN = { member: 6, leader: 200 };

/** Where the page's cases come from. */
export interface CaseStore {
  failure(name: string): Failure;
  firstSeen(name: string): Failure | undefined;
  packed(shown: ShownCase): string;
}

/** Packs the first finding of every list, then the second of each, and so on while there is room. */
export function packedFindings(cast: Cast, lists: Finding[][], store: CaseStore): Record<string, PackedFinding> {
  const packed: Record<string, PackedFinding> = {};
  let room = ROOM;
  const add = (name: string, failure: Failure | undefined, place: number, shrunk?: Shrunk): void => {
    const mostDrawn = place === 0 ? MOST_DRAWN.leader : MOST_DRAWN.member;
    const text = failure && store.packed(shownCase(cast, failure, shrunk ?? "not", mostDrawn));
    if (!text || text.length > ROOM / 10) return;
    room -= text.length;
    packed[name] = { ...packed[name], [shrunk ? "shrunk" : "original"]: text };
  };
  const longest = Math.max(0, ...lists.map(({ length }) => length));
  for (let place = 0; place < longest && room > 0; place++) {
    const row = lists.flatMap((list) => list.at(place) ?? []);
    for (const { name, settled, shrunk = "fully" } of row)
      if (settled && room > 0) add(name, store.failure(name), place, shrunk);
    for (const { name } of row) if (room > 0) add(name, store.firstSeen(name), place);
  }
  return packed;
}

function shownCase({ game, engines }: Cast, failure: Failure, shrunk: Shrunk, mostDrawn: number): ShownCase {
  const { case: shown, index, message, verdict, related, answers } = failure;
  const column = (name: string, answer: Answer): Column => {
    const { stderr } = answer;
    const thrownAt = "fault" in answer ? undefined : answer.thrownAt;
    if (!("frames" in answer)) return { name, frames: shownAt(answer), stderr, thrownAt };
    const { frames } = answer;
    const drawn = game.render && frames.length <= mostDrawn;
    const pictures = drawn ? frames.map((frame) => ifItWorks(() => game.render?.frame(frame)) ?? null) : undefined;
    return { name, frames, stderr, thrownAt, pictures };
  };
  const agree = !isFault(failure) && (verdict === "regressed" || verdict.startsWith("broken"));
  const columns = agree
    ? [column(allEngines(engines), answers[0])]
    : answers.map((answer, i) => column(engines[i], answer));
  if (verdict === "regressed" && shown.expect) columns.unshift(column("the kept output", shown.expect));
  if (related) columns.push({ ...column("the related case", related.answer), script: caseLines(game, related.case) });
  const earlier = (shown.before ?? []).flatMap((first) => [
    "first, in the same process:",
    ...caseLines(game, first).map((line) => `  ${line}`),
  ]);
  const setup = [...earlier, ...setupLines(game, shown.setup)];
  return { size: sizeText(game, shown, shrunk), message, index, setup, steps: shown.script.map(stepText), columns };
}
