import type { Picture } from "../core/game.js";
import type { Site } from "../core/site.js";

/** What the report page's script reads. html-cases.ts writes it. */

/** One column of the viewer: an engine, the kept output, or a related case. */
export interface Column {
  name: string;
  /** One for each step. A refusal, a crash or a hang has one text, which stands for every step. */
  frames: string[] | string;
  pictures?: (Picture | null)[];
  stderr?: string;
  /** By step: the stack of what the engine threw. */
  thrownAt?: Record<number, string>;
  /** For a related case: its setup and script. Its frames are lined up with the others' at their ends. */
  script?: string[];
}

export interface ShownCase {
  /** Such as "Shrunk to 1 command, 3 minions". */
  size: string;
  message: string;
  index?: number;
  setup: string[];
  steps: string[];
  columns: Column[];
}

/** Each `ShownCase` is gzipped JSON in base64, so that the page opens without reading any. */
export interface PackedFinding {
  shrunk?: string;
  original?: string;
}

export interface PageData {
  /** The names of the listed findings, by the id of their group or heap. */
  members: Record<string, string[]>;
  /** By name. A finding is missing if the page had no room for it. */
  findings: Record<string, PackedFinding>;
  replayFlags: string[];
  site?: Site;
  /** The run's folder, as it was written. */
  folder: string;
  markdown: Record<string, string>;
}
