/** One change to a built file. See docs/planted-bugs.md. */
export interface Edit {
  file: string;
  find: string;
  replace: string;
}

/** Where the unchanged text around a change must still match, in tokens, if the changed text alone is not unique. */
const FEWEST_CONTEXT_TOKENS = 3;

interface Token {
  text: string;
  start: number;
  end: number;
}

/**
 * Returns the source with the edit made, or the reason why it cannot be made.
 *
 * The part that `find` and `replace` share at their ends is only context. Spacing and comments never matter, and the
 * context may have changed as long as one place fits better than all others. So an edit outlives most changes near it.
 */
export function applyEdit(source: string, { find, replace }: Edit): { patched: string } | { problem: string } {
  const pieces = source.split(find);
  if (pieces.length === 2) return { patched: pieces.join(inLinesOf(find, replace)) };

  const [code, found, put] = [source, find, replace].map(tokensOf);
  const before = sharedLength(found, put);
  const after = sharedLength(found.slice(before).toReversed(), put.slice(before).toReversed());
  const changed = found.slice(before, found.length - after);
  const places = code.flatMap((_, at) => {
    if (!changed.every((token, i) => code[at + i]?.text === token.text)) return [];
    const left = sharedLength(
      found.slice(0, before).toReversed(),
      code.slice(Math.max(0, at - before), at).toReversed(),
    );
    const end = at + changed.length;
    return [{ at, fit: left + sharedLength(found.slice(found.length - after), code.slice(end, end + after)) }];
  });
  const [best, second] = places.sort((x, y) => y.fit - x.fit);
  if (!best) return { problem: `the code that it changes is gone: ${changed.map(({ text }) => text).join(" ")}` };
  if (second && (second.fit === best.fit || best.fit < Math.min(FEWEST_CONTEXT_TOKENS, before + after))) {
    const lines = [best, second].map(({ at }) => source.slice(0, code[at].start).split("\n").length);
    return { problem: `it fits line ${lines[0]} no better than line ${lines[1]}` };
  }
  const inserted = put.slice(before, put.length - after);
  const text = inserted.length === 0 ? "" : replace.slice(inserted[0].start, inserted[inserted.length - 1].end);
  const { start } = code[best.at];
  const end = changed.length === 0 ? start : code[best.at + changed.length - 1].end;
  return { patched: `${source.slice(0, start)} ${inLinesOf(source.slice(start, end), text)} ${source.slice(end)}` };
}

/** Returns the new text with as many line feeds as the old, where it can, so that source maps still hold below the edit. */
function inLinesOf(old: string, text: string): string {
  const missing = old.split("\n").length - text.split("\n").length;
  if (missing >= 0) return text + "\n".repeat(missing);
  // Only a line feed after a finished statement can go without changing what the code means.
  let extra = -missing;
  return text.replace(/(?<=^(?:(?!\/\/).)*[;{}])\n/gm, (feed) => (extra-- > 0 ? " " : feed));
}

const TOKEN = /\/\/.*|\/\*[\s\S]*?\*\/|"(?:[^"\\\n]|\\.)*"|`(?:[^`\\]|\\.)*`|[\w$]+|[<>=!&|+*?-]+|\S/g;

function tokensOf(code: string): Token[] {
  return [...code.matchAll(TOKEN)]
    .filter(([text]) => !text.startsWith("//") && !text.startsWith("/*"))
    .map(({ 0: text, index }) => ({ text, start: index, end: index + text.length }));
}

function sharedLength(first: readonly Token[], second: readonly Token[]): number {
  const differs = first.findIndex((token, i) => token.text !== second[i]?.text);
  return differs < 0 ? first.length : differs;
}
