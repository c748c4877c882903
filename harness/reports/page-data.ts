/** What the report page's script reads. The files in html/ write it. */
import type { Picture } from "../core/game.js";
import type { Site } from "../core/site.js";

/** One column of the viewer: an engine, the kept output, or a related case. */
export interface Column {
  name: string;
  /** The start frame, then one for each step. It is empty if the engine refused the setup, crashed or hung. */
  frames: string[];
  /** What it gave in place of frames. */
  instead?: string;
  /** It crashed or hung, which is wrong whatever the others did. */
  isFault?: boolean;
  pictures?: (Picture | null)[];
  stderr?: string;
  /** By step: the stack of what the engine threw. */
  thrownAt?: Record<number, string>;
  /** For a related case: its text, and by each of the other columns' frames, its own that answers to it. */
  related?: { lines: string[]; places: Record<number, number> };
}

export interface ShownCase {
  /** Such as "Shrunk to 1 command, 3 minions". */
  size: string;
  /** Why a replay may not show what the page does. */
  caveats: string[];
  message: string;
  index?: number;
  /** What the failure holds the engines against. */
  against: "each other" | "an oracle" | "the kept output";
  /** The lines that a broken oracle names. */
  offending?: string[];
  /** The cases that ran first in the same process. */
  earlier: string[];
  setup: string[];
  steps: string[];
  columns: Column[];
}

/** Gzipped JSON in base64, so that the page opens without reading it. */
export type Packed = string;

/** Each is a `ShownCase`. */
export interface PackedFinding {
  shrunk?: Packed;
  original?: Packed;
}

/** A group, or a heap of findings that were not examined. */
export interface Entry {
  labels: string[];
  /** The names of its listed findings, sorted. */
  members: string[];
  /** The finding that it opens with. */
  leader?: string;
  /** By the id of each of its variants: that one's leader. */
  variants: Record<string, string>;
  /** What a search finds it by. Only a quoted phrase is looked for in `rules`, which speak of much else. */
  about: string;
  rules: string;
  markdown?: string;
}

export interface PairsData {
  mechanics: string[];
  /** For each mechanic, and each one before it: in how many commands both fired, or why they cannot. */
  met: (number | string)[][];
  /** The pairs that are possible and did not fire, by their places in `mechanics`, under headings. */
  unreached: { heading: string; pairs: [number, number][] }[];
  /** The flags of a run that aims at a pair, but for `--focus`. */
  flags: string[];
}

export interface PageData {
  /** By id. */
  entries: Record<string, Entry>;
  /** By name. A finding is missing if the page had no room for it. */
  findings: Record<string, PackedFinding>;
  /** The ids of the baseline's groups that have gone. */
  gone: string[];
  /** Whether the run has groups or findings that the page leaves out. */
  isPartial: boolean;
  replayFlags: string[];
  site?: Site;
  /** The run's folder, as it was written. */
  folder: string;
  /** A `PairsData`. */
  pairs?: Packed;
}
