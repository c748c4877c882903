/** A case that failed in an earlier run, as that run stored it. */

import type { Failure } from "../core/failure.js";

export interface Failed extends Pick<Failure, "case">, Partial<Pick<Failure, "verdict" | "answers" | "others">> {
  /** Its seed is tried in its place. */
  bySeed?: boolean;
  /** It was a regression case, and its kept output has been taken out. */
  wasKept?: boolean;
}

/** If every engine refused the case, the fault was the generator's. */
export function goesBySeed({ bySeed, verdict }: Failed): boolean {
  return bySeed || verdict === "invalid case";
}

/** The game's cases may have changed their shape since, so a new refusal by every engine is a doubt and no finding. */
export function isNewlyRefused(was: Failed, now?: Failure): boolean {
  return now?.verdict === "invalid case" && now.verdict !== was.verdict;
}
