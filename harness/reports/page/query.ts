/** The search of the list. */
import type { Entry } from "../page-data.js";

const [NO_WORD_BEFORE, NO_WORD_AFTER] = ["(?<![\\p{L}\\p{N}])", "(?![\\p{L}\\p{N}])"];

/** A lone number asks for a seed, since nearly every case holds small numbers. */
export function isSeed(query: string): boolean {
  return /^(seed\s+)?(edge-)?\d+$/i.test(query.trim());
}

/** An entry must hold every word and every quoted phrase. Each matches whole words, so "heal" does not find "health". */
export function matcherOf(query: string): (entry: Entry) => boolean {
  const seed = query.trim().toLowerCase().split(/\s+/).at(-1) ?? "";
  if (isSeed(query)) return ({ members, about }) => members.includes(seed) || about.startsWith(`${seed}\n`);
  const terms = [...query.matchAll(/["“”]([^"“”]*)["“”]?|\S+/g)].map(([word, phrase]) => ({
    name: phrase ?? word,
    isPhrase: phrase !== undefined,
    pattern: patternOf(phrase ?? word, phrase !== undefined),
  }));
  return ({ members, about, rules }) =>
    terms.every(({ name, isPhrase, pattern }) => {
      // The second form lets "damage" find "dealDamage".
      const texts = [about, about.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2"), isPhrase ? rules : ""];
      return members.includes(name) || texts.some((text) => pattern.test(withoutQuotes(text)));
    });
}

/** A phrase cannot hold quotes, and one that is copied from a rule has lost the rule's Markdown. */
function withoutQuotes(text: string): string {
  return text.normalize().replace(/["`]|\*\*/g, "");
}

function patternOf(term: string, isPhrase: boolean): RegExp {
  const text = withoutQuotes(term).trim();
  const stem = isPhrase ? text : text.replace(/(?<=.)\*$/, "");
  const body = stem.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s+");
  const start = /^[\p{L}\p{N}]/u.test(stem) ? NO_WORD_BEFORE : "";
  const ending = !isPhrase && /[a-z]{3}$/i.test(stem) ? "(e?s|e?d|ing)?" : "";
  const end = stem === text && /[\p{L}\p{N}]$/u.test(stem) ? ending + NO_WORD_AFTER : "";
  // Scripts that put no space between words have no edges to go by.
  return RegExp(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u.test(stem) ? body : start + body + end, "iu");
}
