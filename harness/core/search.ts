/** What a result says of a guided run. */

export interface SourceFunction {
  name: string;
  file: string;
  line: number;
}

/** The branches are those of the files that any case ran in that engine. */
export interface EngineReach {
  name: string;
  reached: number;
  branches: number;
  /** How many of those files' functions no case entered, and the first of them. */
  unentered: number;
  neverEntered: SourceFunction[];
  /** Why it is not instrumented. */
  untraced?: string;
}

export interface Search {
  /** How many edited cases were compared, and how many of those the game put out of its scope. */
  edits: number;
  discarded: number;
  /** How many failed only while the engines were instrumented. */
  artefacts: number;
  /** How many rounds ended early, as too many cases crashed or hung. */
  givenUp: number;
  /** How many cases it keeps to go on from. */
  kept: number;
  engines: EngineReach[];
}

export interface CorpusCounts {
  /** How many cases ran first, how many of those are out of the game's scope today, and how many showed nothing to compare. */
  replayed: number;
  discarded: number;
  hollow: number;
  /** How many the folder held at the end. */
  size?: number;
}

/** The start of the name of an edited case's finding, and of a corpus case's. */
export const SEARCHED = { guided: "guided-", corpus: "corpus-" };

export function isSearched({ name }: { name: string }): boolean {
  return Object.values(SEARCHED).some((start) => name.startsWith(start));
}
