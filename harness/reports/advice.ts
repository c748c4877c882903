import { type Failure, restored, type Verdict } from "../core/failure.js";
import { DEFAULTS } from "../core/options.js";
import type { Diagnosis, Group, Plan, Result, Suspect } from "../core/result.js";
import { commandLine } from "../core/site.js";
import { count, listed } from "../core/words.js";

/** What every report says of a group's cause, and the commands that take it further. */

export function marksOf({ known, baseline, age, past, leader }: Group): string[] {
  if (known !== undefined) return [known.startsWith(`old at ${past}: `) ? "old" : "known"];
  const marks = [leader.atBaseline === "unproved" ? "unproved" : baseline, age === "old" ? undefined : age];
  return [...new Set(marks)].filter((mark) => mark !== undefined);
}

/** Who is wrong, by the evidence against one engine, or else by the verdict. */
export function blameText(
  { blame, rules }: Partial<Diagnosis>,
  { verdict, symptom, answers, silent }: Failure,
): string {
  if (blame) return `${blame.engine} is likely wrong: ${blame.evidence}`;
  const all = answers.length === 2 ? "Both engines" : "All the engines";
  const faults = answers.filter((answer) => "fault" in answer).length;
  const noFrames =
    faults === answers.length
      ? `${all} are wrong, unless the case is: none gave an answer`
      : "Each engine that gave no answer is likely wrong";
  const texts: Record<Verdict, string> = {
    diverge: rules
      ? "No evidence says which engine is wrong; the spec must decide"
      : "The run did not look for the engine that is wrong",
    crash: noFrames,
    hang: noFrames,
    flaky: "An engine answers by chance, or the machine was too busy; no evidence says which",
    "leaked state": "State is kept from one case to the next, and the evidence speaks against no engine alone",
    "invalid case": "The generator is likely wrong: every engine refuses its setup",
    "broken invariant": `${all} are wrong, unless the invariant is: they agree, and "${symptom}" does not hold`,
    "broken relation": `${all} are wrong, unless the relation is: they agree, and "${symptom}" does not hold`,
    regressed: silent
      ? "Each engine that answers is wrong, unless the kept output is"
      : `${all} are wrong, unless the kept output is: none of them gives it`,
  };
  return texts[verdict];
}

export function groupBlameText(group: Group): string {
  return blameText(group, restored(group.exhibit));
}

export function suspectText({ engine, file, line, name, score }: Suspect): string {
  return `${file}:${line} ${name} (${engine}, score ${score.toFixed(2)})`;
}

function ageText({ age, past, moved = [], doubt }: Group): string {
  const movers = `the ${moved.length === 1 ? "answer" : "answers"} of ${listed(moved)} ${moved.length === 1 ? "has" : "have"} moved`;
  if (age === "new") return `New since ${past}: the engines agreed then, and ${movers}`;
  if (age === "changed") return `Changed since ${past}: the case failed then too, but ${movers}`;
  return age === "old"
    ? `Old: every engine gave the same answer at ${past}`
    : `Its age at ${past} is unproved: ${doubt}`;
}

export function historyLines(group: Group): string[] {
  const { baseline, since, age, known, commits = [] } = group;
  return [
    ...(age && known === undefined && !(age === "old" && baseline === "old") ? [ageText(group)] : []),
    ...(baseline === "old"
      ? [`${known === undefined ? "Still failing" : "Seen before"}${since ? `, since ${since}` : ""}`]
      : []),
    ...commits.map(
      ({ engine, good, bad }) =>
        `Commits of ${engine} since ${baseline ? "the baseline" : "then"}: ${good.slice(0, 10)}..${bad.slice(0, 10)}`,
    ),
  ];
}

export function variantText({ id, title, count: findings, leader }: Group): string {
  return `Likely the same bug: ${title} (${count(findings, "finding")}, id ${id}, case ${leader.name})`;
}

export type Command = [label: string, line: string];

/** The path of a finding's smallest case, of the run in `folder`. */
export function caseFileIn(folder: string, name: string): string {
  return `${folder.replace(/\/+$/, "")}/${name}/case.json`;
}

/** The commands that take a group's leading case. `source` is its file, or the case itself as JSON. */
export function caseCommands(group: Group, plan: Plan, source: string): Command[] {
  const { replayFlags, engineChoice, engines, site } = plan;
  const { commits = [], blame, known, suspects, cause } = group;
  // A long case stands last, so that it hides no flag.
  const line = (command: string, ...flags: string[]): string =>
    commandLine(
      site,
      command,
      ...(source.startsWith("{") ? [...flags, ...replayFlags, source] : [source, ...flags, ...replayFlags]),
    );
  const blamed = commits.filter(({ engine }) => engine === blame?.engine);
  const bisections = (blamed.length > 0 ? blamed : commits).map(({ engine, side, good, bad }): Command => {
    // `--repo` and `--build` speak of the engine that the run named, so that name stays.
    // A letter means the engine of that name before the one in that place.
    const isTaken = Object.values(engines).some(
      ({ name }) => name !== engine && [side, `engine-${side}`].includes(name),
    );
    const named = engineChoice.engine === undefined ? ["--engine", isTaken ? engine : side] : [];
    return [`Bisect ${engine}`, line("bisect", ...named, "--good", good.slice(0, 12), "--bad", bad.slice(0, 12))];
  });
  const explain: Command[] = suspects || cause.verdict !== "diverge" ? [] : [["Find suspects", line("explain")]];
  return [["Replay", line("replay")], ...(known === undefined ? [...bisections, ...explain] : [])];
}

function knownLine(
  { site, knownFile = DEFAULTS.known }: Plan,
  folder: string,
  first: string[],
  ...last: string[]
): string {
  const file = knownFile === DEFAULTS.known ? [] : ["--known", knownFile];
  return commandLine(site, "known", ...first, "--from", folder, ...file, ...last);
}

/** The commands that file an open group of the run in `folder`. A variant is a guess, so it is filed only by its own id. */
export function filingCommands({ id, known, cause, variants = [] }: Group, plan: Plan, folder: string): Command[] {
  // No witness excuses a flaky finding.
  if (known !== undefined || cause.verdict === "flaky") return [];
  const filing = (...ids: string[]): string => knownLine(plan, folder, ids, "--reason", "WHY");
  const all: Command = [
    "File it with its variants, which otherwise stay red",
    filing(id, ...variants.map((one) => one.id)),
  ];
  return [["File as known", filing(id)], ...(variants.length > 0 ? [all] : [])];
}

/** All the commands for a group of the run in `folder`. */
export function groupCommands(group: Group, plan: Plan, folder: string): Command[] {
  return [...caseCommands(group, plan, caseFileIn(folder, group.leader.name)), ...filingCommands(group, plan, folder)];
}

/** The commands that are about the whole run in `folder`. */
export function runCommands({ known, plan }: Result, folder: string): Command[] {
  const label = "If no group of this run is a new bug, pin the witnesses to it";
  return known.some(({ renews }) => renews) ? [[label, knownLine(plan, folder, ["--renew"])]] : [];
}
