/** The sentences about a guided run and its corpus. */
import type { Result } from "../core/result.js";
import type { EngineReach, Search, SourceFunction } from "../core/search.js";
import { count, listed, numberText, percent } from "../core/words.js";

const MOST_NAMED = 5;

export function functionText({ name, file, line }: SourceFunction): string {
  return `${name} (${file}:${line})`;
}

/** For a progress line. */
export function branchesText({ engines }: Search): string {
  const traced = engines.filter(({ branches }) => branches > 0);
  const figures = traced.map(({ name, reached, branches }) => `${name} ${reached}/${branches}`);
  return traced.length > 0 ? `branches: ${figures.join(", ")}` : "";
}

export function untracedTexts({ engines }: Search): string[] {
  const reasons = [...new Set(engines.flatMap(({ untraced }) => untraced ?? []))];
  const texts = reasons.map((reason) => {
    const names = engines.filter(({ untraced }) => untraced === reason).map(({ name }) => name);
    return `${listed(names)} cannot be instrumented: ${reason}.`;
  });
  const isBlind = engines.every(({ untraced }) => untraced);
  return isBlind ? [...texts, "Nothing can be instrumented, so only the engines' answers guide the search."] : texts;
}

function reachText({ name, reached, branches, unentered, neverEntered }: EngineReach): string {
  if (branches === 0) return `${name} ran no JavaScript that the rig could instrument.`;
  const named = neverEntered.slice(0, MOST_NAMED).map(functionText);
  const more = unentered > named.length ? [`${numberText(unentered - named.length)} more`] : [];
  const never = unentered > 0 ? ` It never entered ${listed([...named, ...more])}.` : "";
  return `${name} reached ${numberText(reached)} of ${count(branches, "branch", "branches")} (${percent(reached, branches)}).${never}`;
}

export function searchNotices({ search, corpus, edges, compared, stop }: Result): string[] {
  if (!search) return [];
  const { edits, kept, artefacts, givenUp, engines } = search;
  const outdated = corpus?.discarded ? ` ${numberText(corpus.discarded)} of them are out of the game's scope now.` : "";
  const size = corpus?.size === undefined ? "" : ` It now holds ${numberText(corpus.size)}.`;
  return [
    ...(corpus ? [`${count(corpus.replayed, "case")} of the corpus ran first.${outdated}${size}`] : []),
    ...(compared > 0 ? untracedTexts(search) : []),
    ...(kept > 0 ? engines.filter(({ untraced }) => !untraced).map(reachText) : []),
    ...(kept > 0 && edges === undefined
      ? ['No case was edited, as the generator does not draw on its "random". Only seeds were searched.']
      : []),
    ...(edges && edits === 0 && givenUp === 0 && (stop === "done" || stop === "time")
      ? [
          `No edited case was compared: ${stop === "time" ? "the time was up first" : "the seeds gave none to go on from"}.`,
        ]
      : []),
    ...(givenUp > 0
      ? [
          `The search was cut short in ${count(givenUp, "round")}, as too many cases crashed or hung. Instrumented engines are slower, so they may need a longer --timeout.`,
        ]
      : []),
    ...(artefacts > 0
      ? [`${count(artefacts, "edited case")} failed while the engines were instrumented, and agreed without that.`]
      : []),
  ];
}
