/** Finds where the text of a planted bug's edit has gone, and makes the same change there. It only proposes: the bug's witness decides. */

import { diffArrays } from "diff";
import type { Edit } from "../engines/patch.js";

/** An engine mostly grows, so a token that has come between two others costs little. */
const COST = { added: 0.3, lost: 1, changed: 1 };
/** A place counts if its cost is at most this share of the text's tokens. */
const MOST_SHARE = 0.45;
const MOST_PLACES = 5;
const NAME = /[A-Za-z_$][\w$]*/g;

type Token = { text: string; start: number; end: number };

export interface Moved {
  edit: Edit;
  /** 0 if only spacing has changed. */
  cost: number;
}

/** Spacing and comments are no tokens. */
function tokensOf(source: string): Token[] {
  return [...source.matchAll(/\/\/.*|\/\*[\s\S]*?\*\/|([\w$]+|\S)/g)].flatMap(({ 1: text, index }) =>
    text ? { text, start: index, end: index + text.length } : [],
  );
}

/** The edit as it might read in this source, the likeliest first. */
export function movedEdits(edit: Edit, file: string, source: string): Moved[] {
  const [wanted, tokens] = [tokensOf(edit.find), tokensOf(source)];
  const costs = costTable(wanted, tokens);
  const ends = [...costs[wanted.length].entries()]
    .filter(([, cost]) => cost <= MOST_SHARE * wanted.length)
    // Of two matches with one cost, the longer has a changed last token where the shorter has lost it.
    .sort(([first, x], [second, y]) => x - y || second - first);
  const taken = new Set<Token>();
  const moved: Moved[] = [];
  for (const [end, cost] of ends) {
    const twins = twinsOf(wanted, tokens, costs, end);
    const found = twins.filter((twin) => twin !== undefined);
    if (found.length === 0 || found.some((twin) => taken.has(twin))) continue;
    for (const twin of found) taken.add(twin);
    if (moved.push({ edit: { file, ...editAt(edit, source, twins) }, cost }) === MOST_PLACES) break;
  }
  return moved;
}

/** At [i][j]: the least cost of matching the first i wanted tokens with a stretch that ends before token j. */
function costTable(wanted: Token[], tokens: Token[]): Float64Array[] {
  const rows = [new Float64Array(tokens.length + 1)];
  for (const [i, { text }] of wanted.entries()) {
    const [above, row] = [rows[i], new Float64Array(tokens.length + 1)];
    row[0] = above[0] + COST.lost;
    for (const [j, token] of tokens.entries()) {
      const paired = above[j] + (token.text === text ? 0 : COST.changed);
      row[j + 1] = Math.min(paired, above[j + 1] + COST.lost, row[j] + COST.added);
    }
    rows.push(row);
  }
  return rows;
}

/** For each wanted token, the one that stands for it in the cheapest match with this end. */
function twinsOf(wanted: Token[], tokens: Token[], costs: Float64Array[], end: number): (Token | undefined)[] {
  const twins: (Token | undefined)[] = wanted.map(() => undefined);
  for (let [i, j] = [wanted.length, end]; i > 0 && j > 0; ) {
    const paired = costs[i - 1][j - 1] + (tokens[j - 1].text === wanted[i - 1].text ? 0 : COST.changed);
    if (costs[i][j] === paired) twins[--i] = tokens[--j];
    else if (costs[i][j] === costs[i][j - 1] + COST.added) j--;
    else i--;
  }
  return twins;
}

function editAt({ find, replace }: Edit, source: string, twins: (Token | undefined)[]): Omit<Edit, "file"> {
  const [wanted, wrong] = [tokensOf(find), tokensOf(replace)];
  const found = twins.filter((twin) => twin !== undefined);
  const isName = (text: string): boolean => /^[A-Za-z_$]/.test(text);
  const kept = new Set(wanted.flatMap(({ text }, i) => (twins[i]?.text === text ? text : [])));
  const renames = new Map(
    wanted.flatMap(({ text }, i) => {
      const now = twins[i]?.text ?? "";
      return isName(text) && isName(now) && !kept.has(text) ? [[text, now]] : [];
    }),
  );
  const [start, end] = [found[0].start, found[found.length - 1].end];
  let [changed, copied, i, k] = ["", start, 0, 0];
  const texts = [wanted, wrong].map((list) => list.map(({ text }) => text));
  for (const { added, removed, count } of diffArrays(texts[0], texts[1])) {
    const own = added ? [] : twins.slice(i, i + count).filter((twin) => twin !== undefined);
    const last = own.at(-1)?.end ?? copied;
    if (added) {
      const text = replace.slice(wrong[k - 1]?.end ?? 0, wrong[k + count]?.start);
      changed += text.replace(NAME, (name) => renames.get(name) ?? name).replace(/\/\/.*$/, "");
    } else changed += source.slice(copied, removed ? (own[0]?.start ?? copied) : last);
    [copied, i, k] = [last, i + (added ? 0 : count), k + (removed ? 0 : count)];
  }
  // The text to find must stand in the file once, so it takes in what is around it.
  let [from, to] = [start, end];
  while (source.split(source.slice(from, to)).length > 2) [from, to] = [Math.max(0, from - 1), to + 1];
  return { find: source.slice(from, to), replace: source.slice(from, start) + changed + source.slice(end, to) };
}
