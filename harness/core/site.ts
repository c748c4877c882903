import { shellWord } from "./words.js";

/** Where a run began and how the rig is started there, so that a printed command works from the project's root. */
export interface Site {
  /** Such as `npx diffrig`. */
  program: string[];
  /** The folder, if it is not the project's root: from the top of the git repository, or else as a whole path. */
  folder?: string;
}

/** A run of an earlier release has no site. */
export function commandLine(site: Site | undefined, ...words: string[]): string {
  const { program = ["diffrig"], folder } = site ?? {};
  return inFolder(folder, [...program, ...words]);
}

/** A shell command that runs in that folder of a site, wherever in the project it is typed. */
export function inFolder(folder: string | undefined, words: readonly string[]): string {
  const line = words.map(shellWord).join(" ");
  if (folder === undefined) return line;
  return `(cd ${folder.startsWith("/") ? "" : '"$(git rev-parse --show-toplevel)"/'}${shellWord(folder)} && ${line})`;
}
