/**
 * The engines as they were, at a pin or at a commit.
 *
 * 1. An engine is built at its commit, and the build must have the files that the pin recorded.
 * 2. An engine whose files are unchanged is its own past. It is built all the same if its repository has moved on and
 *    it can be, since it may read a file that it does not import.
 * 3. Any other engine has no past, and no finding's age can be proved.
 */
import { relative } from "node:path";
import { SIDES } from "../core/case.js";
import { badInput, engineError, RigError } from "../core/errors.js";
import type { EngineRecord, Pin, Since } from "../core/result.js";
import { listed } from "../core/words.js";
import { hasFiles, sameFiles } from "./fingerprint.js";
import { commitOf, gitSays, isShallow, SHALLOW, topOf } from "./git.js";
import { outsidePaths, outsidePrint } from "./outside.js";
import type { EngineChoices } from "./resolve.js";
import { type EngineSpec, namesOf, type Rig } from "./rig.js";
import { builtSpec } from "./spec.js";
import { DOES_NOT_START } from "./start-check.js";
import { isInside } from "./tree.js";

/** It is plain data, so that it can go to another thread. `name` follows the word "since" in a report. */
export type Past = { name: string } & ({ engines: EngineSpec[] } | { trouble: string });

const NO_ENGINE = "no engine lies in this folder's git repository; name the engine's own with --repo";

type Present = { rig: Rig; choices: EngineChoices };

/** `what` says whose pin it is, such as "the baseline". */
export function pastName({ rig }: Present, pin: Pin, what: string): string {
  const commits = rig.engines.flatMap(({ record }, i) => {
    const { commit } = pin[SIDES[i]] ?? {};
    return commit && commit !== record.commit ? [commit.slice(0, 10)] : [];
  });
  return commits.length > 0 ? `${listed([...new Set(commits)])} (${what})` : what;
}

/** Whether the answers that were stored at this pin stand in the places of today's engines. */
export function isSameCast(rig: Rig, pin: Pin): boolean {
  const [then, now] = [Object.values(pin).map(({ name }) => name), namesOf(rig)];
  return then.length === now.length && now.every((name, place) => name === then[place] || !then.includes(name));
}

export async function pastAtPin(present: Present, pin: Pin, what: string): Promise<Past> {
  const name = pastName(present, pin, what);
  const [count, engines] = [Object.keys(pin).length, [] as EngineSpec[]];
  if (count !== present.rig.engines.length) return { name, trouble: `it had ${count} engines` };
  try {
    for (const place of present.rig.engines.keys()) engines.push(await asPinned(present, place, pin[SIDES[place]]));
    return { name, engines };
  } catch (error) {
    if (!isBuildTrouble(error)) throw error;
    return { name, trouble: error.message.split("\n")[0] };
  }
}

async function asPinned(present: Present, place: number, pinned: EngineRecord): Promise<EngineSpec> {
  const now = present.rig.engines[place];
  const isAsPinned = ({ record }: EngineSpec): boolean => sameCommand(record, pinned) && sameFiles(record, pinned);
  // A built engine's fingerprint covers its whole folder of code.
  if (now.built) {
    const replanted = isAsPinned(now) ? now : await builtSpec(now.built, pinned.plants).catch(() => now);
    if (isAsPinned(replanted)) return replanted;
  }
  const isUnchanged = isAsPinned(now) && hasFiles(pinned.fingerprint);
  const { commit, dirty } = pinned;
  const stands = commit !== undefined && commit === now.record.commit && (dirty ? isUnchanged : !now.record.dirty);
  if (stands && isAsPinned(now)) return now;
  try {
    return await builtAt(present, place, pinned);
  } catch (error) {
    if (!isUnchanged || !isBuildTrouble(error)) throw error;
    // If git holds all its listed files and they do not start, it runs others too, of which nothing is known.
    if (error.message.includes(DOES_NOT_START) && !dirty && (await isAllInGit(now))) throw error;
    return now;
  }
}

async function isAllInGit({ home = ".", files, root = "" }: EngineSpec): Promise<boolean> {
  const top = await topOf(home);
  const own = files
    .map((file) => file.replace(root, ""))
    .filter((file) => isInside(file, top) && !file.includes("/node_modules/"));
  return own.length === 0 || gitSays(top, "ls-files", "--error-unmatch", "--", ...own);
}

async function builtAt({ rig, choices }: Present, place: number, pinned: EngineRecord): Promise<EngineSpec> {
  const { record, inline } = rig.engines[place];
  const { commit, dirty, plants } = pinned;
  const changed = hasFiles(record.fingerprint) ? `${record.name} has changed` : `${record.name} names no file`;
  if (inline !== undefined) throw engineError(`${changed}, and a game that is given as an object has no history`);
  if (!commit) throw engineError(`${changed}, and it was in no git repository`);
  const chosen = choices.chosenAt(place);
  const { top } = await choices.project(chosen);
  const at = `${record.name} at ${commit.slice(0, 10)}`;
  if (!(await gitSays(top, "cat-file", "-e", commit)))
    throw engineError(`${at}: no such commit is in ${top}${(await isShallow(top)) ? `, ${SHALLOW}` : ""}`);
  const then = await choices.at(chosen, commit, plants);
  if (!sameCommand(then.record, pinned)) throw engineError(`${record.name} ran another command: ${pinned.command}`);
  if (pinned.outside !== undefined && pinned.outside !== (await outsidePrint(then, top)))
    throw engineError(`${record.name} runs files outside ${top} that have changed; give their repository as --repo`);
  // A compiler may write the path or the time into what it builds. The rig built that engine from the commit's files too.
  if (then.record.fingerprint === pinned.fingerprint || (choices.builds(chosen) && !dirty)) return then;
  const why = dirty ? "it ran with uncommitted changes" : "it ran other files than a build of that commit has";
  throw engineError(`${at}: ${why}`);
}

/** The folders of its paths may differ from machine to machine. The fingerprint tells whether the files do. */
function sameCommand(first: EngineRecord, second: EngineRecord): boolean {
  const [mine, theirs] = [first, second].map(({ command }) => command.replace(/[^\s'"=]*\//g, ""));
  return mine === theirs;
}

/** Builds each engine of the repository at this ref. It rejects if one cannot be built, or if none is of the repository. */
export async function pastSince({ rig, choices }: Present, ref: string, repo?: string): Promise<[Past, Since]> {
  const orNothing = (error: unknown): undefined => {
    if (!isBuildTrouble(error)) throw error;
  };
  const chosen = rig.engines.map((_, place) => choices.chosenAt(place));
  // The older build of `--against` has no home, and is the same at any ref.
  const projects = await Promise.all(
    rig.engines.map(({ home }, place) => {
      const project = home ? choices.project(chosen[place]) : undefined;
      return repo !== undefined && chosen[place] === choices.subject ? project : project?.catch(orNothing);
    }),
  );
  const tops = projects.map((project, place) => {
    const isNamed = choices.builds(chosen[place]) || (repo !== undefined && chosen[place] === choices.subject);
    return isNamed || !project?.isOutside ? project?.top : undefined;
  });
  const here = await (repo === undefined ? topOf(".").catch(orNothing) : topOf(repo));
  const top = repo !== undefined || (here && tops.includes(here)) ? here : tops.findLast(Boolean);
  if (!top || !tops.includes(top)) {
    const isObject = rig.engines.some(({ inline }) => inline !== undefined);
    const why = isObject ? "a game that is given as an object has no history" : NO_ENGINE;
    throw badInput(`--since: ${why}`);
  }
  const commit = await commitOf(top, ref, "--since");
  const engines: EngineSpec[] = [];
  for (const [place, spec] of rig.engines.entries()) {
    const built = (): Promise<EngineSpec> => choices.at(chosen[place], commit);
    if (tops[place] === top) engines.push(await built());
    // A program from outside that runs in the repository may read its files.
    else engines.push((projects[place]?.top === top && (await built().catch(orNothing))) || spec);
  }
  const outside = rig.engines.flatMap(({ record, home }, i) => (tops[i] !== top && home ? [record.name] : []));
  const shared = engines.flatMap((spec, i) => (tops[i] === top && !spec.built ? outsidePaths(spec, top) : []));
  const [outsideFile] = shared
    .filter((path) => !/\/(node_modules|bin)\//.test(path))
    .map((path) => relative(top, path));
  const isAhead = !(await gitSays(top, "merge-base", "--is-ancestor", commit, "HEAD"));
  return [
    { name: ref, engines },
    { ref, commit, outside: [...outside, ...(outsideFile ? [outsideFile] : [])], isAhead },
  ];
}

/** Whether the pin is of this commit or of an earlier one, in each engine's repository that has both. */
export async function isAtOrBefore({ rig }: Present, pin: Pin, commit: string): Promise<boolean> {
  for (const [place, { home }] of rig.engines.entries()) {
    const { commit: pinned, dirty } = pin[SIDES[place]] ?? {};
    if (!home || !pinned || (dirty && pinned === commit)) continue;
    if (await gitSays(home, "merge-base", "--is-ancestor", pinned, commit)) return true;
  }
  return false;
}

function isBuildTrouble(error: unknown): error is RigError {
  return error instanceof RigError && error.code !== "write";
}
