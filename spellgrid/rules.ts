import { Frame } from "../generators/frames/frame.js";
import type { Trace } from "../harness/core/case.js";
import type { Rule } from "../harness/core/game.js";
import { RULE_INDEX } from "./rule-index.js";
import { specRules } from "./spec.js";
import { symptom } from "./symptom.js";
import { COMMON_TRAITS, traits } from "./traits.js";

/** How much each sort of term counts, and how much of that is left for each further rule that it names. */
const WEIGHT = { trait: 3, commonTrait: 1, event: 2, symptom: 3, error: 4, nextRule: 0.7 };

/** Ranks the spec's rules by the traits that a shrunk case needs, and by how its frames differ. */
export function rules(trace: Trace, a: string, b: string): Rule[] {
  // What a leak shows is a matter of chance.
  if (trace.case.before) return specRules().filter(({ id }) => id === "CLI-3");
  const shows = [a, b].some((text) => /^\(invalid level|^\(refused/.test(text)) ? "refused" : symptom(a, b);
  const [place, how = ""] = shows.split(": ");
  const errors = [a, b].flatMap((text) => new Frame(text).error ?? []);
  const terms: [term: string, weight: number][] = [
    ...[...new Set(traits(trace))].map((trait): [string, number] => [
      trait.replace(/.* (?=in a command)/, ""),
      COMMON_TRAITS.includes(trait) ? WEIGHT.commonTrait : WEIGHT.trait,
    ]),
    ...(place === "log" ? (how.match(/[A-Z]\w+/g) ?? []) : []).map((event): [string, number] => [event, WEIGHT.event]),
    ...(place === "error" ? errors : []).map((error): [string, number] => [error, WEIGHT.error]),
    [Object.hasOwn(RULE_INDEX, shows) ? shows : place, place === "error" ? WEIGHT.error : WEIGHT.symptom],
  ];
  const scores = new Map<string, number>();
  for (const [term, weight] of terms.filter(([one]) => !["log", "grid", "table"].includes(one))) {
    for (const [rank, id] of rulesOf(term).entries())
      scores.set(id, (scores.get(id) ?? 0) + weight * WEIGHT.nextRule ** rank);
  }
  const scoreOf = ({ id }: Rule): number => scores.get(id) ?? 0;
  return specRules()
    .filter(scoreOf)
    .sort((x, y) => scoreOf(y) - scoreOf(x));
}

function rulesOf(term: string): string[] {
  if (Object.hasOwn(RULE_INDEX, term)) return RULE_INDEX[term].split(" ");
  // OUT-5 lists every event, and so says nothing of one.
  const naming = specRules().filter(({ id, text }) => id !== "OUT-5" && text.includes(term));
  const share = ({ text }: Rule): number => text.split(term).length / Math.sqrt(text.length);
  return naming.sort((x, y) => share(y) - share(x)).map(({ id }) => id);
}
