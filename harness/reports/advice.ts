import type { Diagnosis, Group, Plan, Suspect } from "../core/result.js";
import { count, listed, shellWord } from "../core/words.js";

/** What every report says of a group's cause, and the commands that take it further. */

export function marksOf({ known, baseline, age, past, leader }: Group): string[] {
  if (known?.startsWith(`old at ${past}: `)) return ["old"];
  const marks = [
    known === undefined ? undefined : "known",
    leader.atBaseline === "unproved" ? "unproved" : baseline,
    age === "old" ? undefined : age,
  ];
  return [...new Set(marks)].filter((mark) => mark !== undefined);
}

export function blameText({ blame }: Partial<Diagnosis>): string {
  return blame
    ? `${blame.engine} is likely wrong: ${blame.evidence}`
    : "No evidence says which engine is wrong; the spec must decide";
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
    ...(baseline === "old" ? [`Still failing${since ? `, since ${since}` : ""}`] : []),
    ...commits.map(
      ({ engine, good, bad }) =>
        `Commits of ${engine} since ${baseline ? "the last night" : "then"}: ${good.slice(0, 10)}..${bad.slice(0, 10)}`,
    ),
  ];
}

export function variantText({ id, title, count: findings, leader }: Group): string {
  return `Likely the same bug: ${title} (${count(findings, "finding")}, id ${id}, case ${leader.name})`;
}

export function commandLine(...words: string[]): string {
  return ["diffrig", ...words].map(shellWord).join(" ");
}

/** The commands for a group whose leading case is in `file`, of the run in `folder`. */
export function nextCommands(group: Group, plan: Plan, file: string, folder: string): [label: string, line: string][] {
  const { replayFlags, engineChoice } = plan;
  const { commits = [], blame, known, suspects, cause, id } = group;
  const blamed = commits.filter(({ engine }) => engine === blame?.engine);
  const bisections = (blamed.length > 0 ? blamed : commits).map(({ engine, side, good, bad }): [string, string] => {
    // `--repo` and `--build` speak of the engine that the run named, so that name stays.
    const named = engineChoice.engine === undefined ? ["--engine", side] : [];
    const range = ["--good", good.slice(0, 12), "--bad", bad.slice(0, 12)];
    return [`Bisect ${engine}`, commandLine("bisect", file, ...named, ...range, ...replayFlags)];
  });
  const replay: [string, string] = ["Replay", commandLine("replay", file, ...replayFlags)];
  if (known !== undefined) return [replay];
  const explain: [string, string][] =
    suspects || cause.verdict !== "diverge" ? [] : [["Find suspects", commandLine("explain", file, ...replayFlags)]];
  const filing = commandLine("known", id, "--from", folder, "--reason", "WHY");
  return [replay, ...bisections, ...explain, ["File as known", filing]];
}
