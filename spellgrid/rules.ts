import { Frame } from "../generators/frames/frame.js";
import { STEPS } from "../generators/model.js";
import type { Trace } from "../harness/core/case.js";
import type { Rule } from "../harness/core/game.js";
import { MEETINGS, RULE_INDEX } from "./rule-index.js";
import { specRules } from "./spec.js";
import { symptom } from "./symptom.js";
import { COMMON_TRAITS, traits } from "./traits.js";

/** How much each sort of term counts, and how much of that is left for each further rule that it names. */
const WEIGHT = { trait: 3, commonTrait: 1, event: 2, symptom: 3, error: 4, meeting: 3, command: 1, nextRule: 0.7 };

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
  if (JSON.stringify(trace.case.setup)?.includes('"chosen"')) terms.push(["chosen", WEIGHT.commonTrait]);
  terms.push([sortOf(new Frame(a).command), WEIGHT.command]);
  const scores = new Map<string, number>();
  const add = (ids: string[], weight: number): void => {
    for (const [rank, id] of ids.entries()) scores.set(id, (scores.get(id) ?? 0) + weight * WEIGHT.nextRule ** rank);
  };
  for (const [term, weight] of terms) if (!["log", "grid", "table", ""].includes(term)) add(rulesOf(term), weight);
  const holds = (pattern: RegExp): boolean => pattern.test(shows) || terms.some(([term]) => pattern.test(term));
  for (const [first, second, ids] of MEETINGS) if (holds(first) && holds(second)) add(ids.split(" "), WEIGHT.meeting);
  const scoreOf = ({ id }: Rule): number => scores.get(id) ?? 0;
  return specRules()
    .filter(scoreOf)
    .sort((x, y) => scoreOf(y) - scoreOf(x));
}

function sortOf(command: string): string {
  if (STEPS.includes(command)) return "a step";
  if (command === "play") return "a card played";
  return ["summon", "give", "draw", "damage", "destroy", "place"].includes(command) ? "a position set up" : "";
}

function rulesOf(term: string): string[] {
  if (Object.hasOwn(RULE_INDEX, term)) return RULE_INDEX[term].split(" ");
  // OUT-5 lists every event, and so says nothing of one.
  const naming = specRules().filter(({ id, text }) => id !== "OUT-5" && text.includes(term));
  const share = ({ text }: Rule): number => text.split(term).length / Math.sqrt(text.length);
  return naming.sort((x, y) => share(y) - share(x)).map(({ id }) => id);
}
