/** One change to a built file. See docs/planted-bugs.md. */
export interface Edit {
  file: string;
  find: string;
  replace: string;
}

/** Returns the source with the edit made, or the reason why it cannot be made. `find` must stand in it exactly once. */
export function applyEdit(source: string, { find, replace }: Edit): { patched: string } | { problem: string } {
  const pieces = source.split(find);
  if (pieces.length === 2) return { patched: pieces.join(inLinesOf(find, replace)) };
  return { problem: `the text to find ${pieces.length === 1 ? "is gone" : `stands in ${pieces.length - 1} places`}` };
}

/** Returns the new text with as many line feeds as the old, where it can, so that source maps still hold below the edit. */
function inLinesOf(old: string, text: string): string {
  const missing = old.split("\n").length - text.split("\n").length;
  if (missing >= 0) return text + "\n".repeat(missing);
  // Only a line feed after a finished statement can go without changing what the code means.
  let extra = -missing;
  return text.replace(/(?<=^(?:(?!\/\/).)*[;{}])\n/gm, (feed) => (extra-- > 0 ? " " : feed));
}
