import { shellWord } from "./words.js";

/** Where a run began and how the rig is started there, so that a printed command works from the project's root. */
export interface Site {
  /** Such as `npx diffrig`. */
  program: string[];
  /** The folder, if it is not the project's root: from the top of the git repository, or else as a whole path. */
  folder?: string;
  /** The top of the repository, if an engine's command names it. Another checkout must run its own files. */
  top?: string;
}

const TOP = '"$(git rev-parse --show-toplevel)"/';

/** A run of an earlier release has no site. */
export function commandLine(site: Site | undefined, ...words: string[]): string {
  const { program = ["diffrig"], folder, top } = site ?? {};
  const quoted = [...program, ...words].map((word, i, all) =>
    top && /^--(a|b|c|build)$/.test(all[i - 1]) ? word.split(`${top}/`).map(shellWord).join(TOP) : shellWord(word),
  );
  return inFolder(folder, quoted.join(" "));
}

/** The command as it runs in that folder of a site, wherever in the project it is typed. */
export function inFolder(folder: string | undefined, line: string): string {
  return folder === undefined ? line : `(cd ${folder.startsWith("/") ? "" : TOP}${shellWord(folder)} && ${line})`;
}
