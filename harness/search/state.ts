/** What a search has learnt, as `search.json` in the run's folder holds it for `--resume` and for `merge`. */
import type { AnyCase } from "../core/case.js";
import type { Search } from "../core/search.js";
import type { BranchReach } from "./branches.js";
import type { Kept } from "./keeper.js";

export const SEARCH_FILE = "search.json";

export interface SearchState extends Pick<Search, "edits" | "discarded" | "artefacts" | "givenUp"> {
  /** How many of the shard's seeds the search has been through. */
  seeds: number;
  /** Whether the corpus has been taken in. The run adds to the folder, so a resumed one must not start from it again. */
  hasStarted?: boolean;
  kept: Kept[];
  reach: BranchReach;
}

export interface SavedSearch {
  /** After the last whole epoch. */
  state: SearchState;
  /** At the end of the run, with the cases for a corpus. */
  last?: { reach: BranchReach; cases: AnyCase[] };
}

export const NO_SEARCH: SearchState = {
  seeds: 0,
  edits: 0,
  discarded: 0,
  artefacts: 0,
  givenUp: 0,
  kept: [],
  reach: [],
};

export function agreeingIn({ kept }: SearchState): AnyCase[] {
  return kept.flatMap((one) => (one.fails ? [] : [one.case]));
}
