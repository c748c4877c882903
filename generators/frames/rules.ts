import { OBJECT_NOUNS } from "../model.js";

/** A line of a frame's `Rules:`. */
export interface Rule {
  /** Without the mark of a cancelled rule. */
  text: string;
  /** The kinds that its subject covers (GRID-6). */
  kinds: string[];
  /** It has ON or LONELY. */
  conditional: boolean;
  verb: string;
  negative: boolean;
  last: string;
  cancelled: boolean;
}

const ALL = [...OBJECT_NOUNS, "MINION"];

export function parseRule(line: string): Rule | undefined {
  const parts = /^(((?:NOT )?LONELY )?(NOT )?(\w+)((?: NOT)? ON .*)? (IS|HAS) (NOT )?(\w+))( \(cancelled\))?$/.exec(
    line,
  );
  if (!parts) return undefined;
  const [, text, lonely, not, noun, on, verb, negative, last, cancelled] = parts;
  const kinds = noun === "ALL" ? (not ? ["TEXT"] : ALL) : not ? ALL.filter((kind) => kind !== noun) : [noun];
  return {
    text,
    kinds,
    conditional: Boolean(lonely ?? on),
    verb,
    negative: negative !== undefined,
    last,
    cancelled: cancelled !== undefined,
  };
}

export function isDenied(rules: readonly Rule[], kind: string, verb: string, last: string): boolean {
  return rules.some(
    (rule) =>
      rule.negative && !rule.conditional && rule.verb === verb && rule.last === last && rule.kinds.includes(kind),
  );
}

/** Whether the rules without a condition make the whole kind so (GRID-7). */
export function kindIs(rules: readonly Rule[], kind: string, property: string): boolean {
  const said = rules.some(
    (rule) =>
      !rule.negative && !rule.conditional && rule.verb === "IS" && rule.last === property && rule.kinds.includes(kind),
  );
  return (said || (kind === "TEXT" && property === "PUSH")) && !isDenied(rules, kind, "IS", property);
}

/** A thing as a grid writes it, without its facing. */
export function bare(thing: string): string {
  const colon = thing.indexOf(":");
  return colon < 0 ? thing : thing.slice(0, colon);
}

export function kindOf(thing: string): string {
  if (thing.startsWith("#")) return "MINION";
  return /^[A-Z]/.test(thing) ? "TEXT" : bare(thing).toUpperCase();
}
