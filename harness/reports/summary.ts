import { UNAVOIDED_EVERY } from "../core/choices.js";
import { sumOf } from "../core/figures.js";
import type { Tolerance } from "../core/game.js";
import { ROUNDING } from "../core/lines.js";
import { type Finding, isStored, type Result, type Unexamined, type Unlisted } from "../core/result.js";
import { isSearched, SEARCHED } from "../core/search.js";
import { SAMPLE_SIZE } from "../core/substance.js";
import { count, listed, numberText, percent, shellWord } from "../core/words.js";
import { shortfallText } from "./facts.js";
import { knownNotices } from "./known-entries.js";
import { nightNotices } from "./night.js";
import { searchNotices } from "./search.js";

/** The sentences about a whole run that every report shares. */

/** How many findings pass the test, with those that are only counted. */
function findingCount({ findings, unlisted = [] }: Result, test: (one: Finding | Unlisted) => boolean): number {
  return findings.filter(test).length + unlisted.filter(test).reduce((sum, entry) => sum + entry.count, 0);
}

export function headline(result: Result): string {
  const { compared, edges = 0, edgesDiscarded = 0, findings, unlisted = [], groups, seconds, stop, trouble } = result;
  const { search, corpus } = result;
  const discarded = (result.discarded ?? 0) + edgesDiscarded + (search?.discarded ?? 0);
  const all = findingCount(result, () => true);
  const known = findingCount(result, (finding) => finding.known !== undefined);
  const unexamined = findingCount(result, ({ settled }) => !settled);
  const failedEdges =
    findings.filter(({ edge }) => edge !== undefined).length + sumOf(unlisted, (one) => one.edges ?? 0);
  const failedSearched = findings.filter(isSearched).length + sumOf(unlisted, (one) => one.searched ?? 0);
  const failedCorpus = findings.filter(({ name }) => name.startsWith(SEARCHED.corpus)).length;
  const failedSeeds = all - failedEdges - failedSearched - findings.filter(isStored).length;
  const seeds = count(Math.max(0, compared - failedSeeds - (result.discarded ?? 0)), "seed");
  const edgesAgreed = count(Math.max(0, edges - failedEdges - edgesDiscarded), "edge case");
  const time = `${seconds.toFixed(1)} s${stop === "time" ? ", when the time was up" : ""}`;
  const edits = Math.max(0, (search?.edits ?? 0) - (search?.discarded ?? 0) - failedSearched + failedCorpus);
  const replayed =
    corpus && corpus.replayed > 0 && count(corpus.replayed - corpus.discarded - failedCorpus, "corpus case");
  const sorts = [
    (compared > 0 || !replayed) && seeds,
    edges > 0 && edgesAgreed,
    edits > 0 && count(edits, "edited case"),
    replayed,
  ];
  const [first, ...others] = sorts.filter((text) => typeof text === "string");
  const agreed = `${first} agreed in ${time}${others.length > 0 ? `, and so did ${listed(others)}` : ""}`;
  const outOfScope = discarded > 0 ? [`${count(discarded, "case")} discarded`] : [];
  if (all === 0) return [agreed, ...outOfScope].join("; ") + (trouble ? `, but ${trouble}` : "");
  const fresh = count(groups.filter((group) => group.known === undefined).length, "group");
  return [
    all > known
      ? `${count(all - known, "finding")} in ${fresh}${unexamined > 0 ? ` (${numberText(unexamined)} not examined)` : ""}`
      : "Nothing new",
    ...(known > 0 ? [excusedText(result, known)] : []),
    agreed,
    ...outOfScope,
    ...(trouble ? [trouble] : []),
  ].join("; ");
}

function excusedText({ plan: { since }, known }: Result, n: number): string {
  if (!since) return count(n, "known divergence");
  return `${count(n, "finding")} ${known.length > 0 ? "known or " : ""}old at ${since.ref}`;
}

function examplesText({
  examples,
  compared,
  edges = 0,
  discarded = 0,
  edgesDiscarded = 0,
}: Result): string | undefined {
  if (!examples || compared === 0) return undefined;
  const { cases, steps, answers, threw, nothing } = examples;
  const distinct = (n: number, noun: string): string =>
    n < SAMPLE_SIZE ? count(n, `distinct ${noun}`) : `about ${count(Number(n.toPrecision(2)), `distinct ${noun}`)}`;
  const shares = `${percent(threw, Math.max(1, steps))} of the steps threw, and ${percent(discarded + edgesDiscarded, compared + edges)} of the cases were discarded`;
  const onlyThrows = threw > 0 && nothing > 0 && threw + nothing === steps ? " All other steps returned nothing." : "";
  return `Compared ${distinct(cases, "case")}, ${count(steps, "step")} and ${distinct(answers, "answer")}; ${shares}.${onlyThrows}`;
}

function toleranceText({ plan: { tolerance }, largestGap }: Result): string | undefined {
  if (!tolerance) return undefined;
  const both = (gap: Tolerance, word: string, text: (n: number) => string): string =>
    (["relative", "absolute"] as const)
      .flatMap((sort) => (gap[sort] === undefined ? [] : `${text(gap[sort])} ${sort}`))
      .join(word);
  const short = (n: number): string =>
    n === 0 || (n >= 0.01 && n < 1000) ? `${Number(n.toPrecision(3))}` : Number(n.toPrecision(3)).toExponential();
  const passed = largestGap
    ? `The largest gap that it passed was ${both(largestGap, " and ", short)}`
    : "It passed no gap";
  return `The tolerance for numbers is ${both(tolerance, " or ", String)}. ${passed}.`;
}

/** What a reader should know beside the groups. */
export function notices(result: Result): string[] {
  const { canary, regressions, regressionsSkipped, avoided, gone = [], groups, baselineTrouble } = result;
  const stillFailing = groups.filter(({ baseline, known }) => baseline === "old" && known === undefined).length;
  const shortfall = shortfallText(result);
  const { ref = "", outside = [], isAhead } = result.plan.since ?? {};
  return [
    shortfall && `Not all was done: ${shortfall}.`,
    ...nightNotices(result),
    examplesText(result),
    result.exitCode === 0 &&
      result.plan.hasRelations &&
      result.plan.relationsEvery > 0 &&
      !result.examples?.related &&
      "The relations were checked on none of these cases. --relations 1 takes each that the engines agree on.",
    ...searchNotices(result),
    toleranceText(result),
    !result.plan.tolerance &&
      groups.some(({ cause, known: reason }) => reason === undefined && cause.symptom.includes(ROUNDING)) &&
      'If rounding errors do not matter, give the game a "tolerance", such as { relative: 1e-9 }.',
    ...outside.map(
      (name) => `${name} lies outside the repository, so it was taken as it is, and not as it was at ${ref}.`,
    ),
    isAhead &&
      result.exitCode === 1 &&
      `The checkout lacks commits of ${ref}, so a bug that they fix counts as new. Merge them, or give --since "$(git merge-base HEAD ${shellWord(ref)})".`,
    canary?.reported && `The canary (${canary.kind}) was reported.`,
    regressions > 0 && `${count(regressions, "regression case")} ran first.`,
    regressionsSkipped && `Skipped ${count(regressionsSkipped, "regression case")} of another game.`,
    avoided &&
      `Most seeds avoided ${listed(avoided)}, as known divergences ask. To replay a seed by its number, add --without ${shellWord(avoided.join())}, unless it is a multiple of ${UNAVOIDED_EVERY}.`,
    ...knownNotices(result),
    baselineTrouble && `The baseline's cases were not replayed, so every group counts as new: ${baselineTrouble}`,
    ...gone.map(
      ({ title, id, since, unmended }) =>
        `Gone since the baseline (${unmended ? `perhaps not fixed: ${unmended}` : "fixed"}): ${title} (id ${id}${since ? `, failing since ${since}` : ""})`,
    ),
    stillFailing > 0 && `Still failing since the baseline: ${count(stillFailing, "group")}.`,
  ].filter((notice) => typeof notice === "string");
}

/** Seeds from the lowest, and then each other sort of finding in its own order. */
export function sortedNames(names: readonly string[]): string[] {
  const keyed = names.map((name) => {
    const [, sort = name, digits = ""] = /^(\D*)(\d+)(-after)?$/.exec(name) ?? [];
    return { name, key: `${sort} ${digits.padStart(20, "0")} ${name}` };
  });
  return keyed.sort((x, y) => (x.key < y.key ? -1 : 1)).map(({ name }) => name);
}

/** Such as "12 findings: 3, 17, 40, 41, 52, ...". */
export function membersText({ members, count: all }: Pick<Unexamined, "members" | "count">): string {
  const lowest = sortedNames(members).slice(0, 5);
  return `${count(all, "finding")}${lowest.length > 0 ? `: ${lowest.join(", ")}${all > lowest.length ? ", ..." : ""}` : ""}`;
}

export function unexaminedText(heap: Unexamined): string {
  const like =
    heap.resembles.length > 0
      ? `; examined ones like them went to the ${heap.resembles.length > 1 ? "groups" : "group"} ${listed(heap.resembles)}`
      : "";
  return `Not examined (${heap.verdict}, ${heap.symptom}): ${membersText(heap)}${like}`;
}
