export function numberText(n: number): string {
  // Loading a locale's data would be a tenth of a one-seed run.
  return `${n}`.replace(/(?<!\..*)\B(?=(\d{3})+(\.|$))/g, ",");
}

export function count(n: number, noun: string, plural = `${noun}s`): string {
  return `${numberText(n)} ${n === 1 ? noun : plural}`;
}

export function percent(part: number, whole: number): string {
  return whole === 0 ? "n/a" : `${((100 * part) / whole).toFixed(1)}%`;
}

export function indent(text: string): string {
  return text.replace(/^(?=.)/gm, "  ");
}

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}...` : text;
}

/** Such as "a, b and c". */
export function listed(items: readonly string[]): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}

/** Control and format characters as escapes: they would act on a terminal, reverse a line, break XML, or hide a difference. */
export function visible(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|[\p{Cs}\p{Cf}\u2028\u2029\uFFFE\uFFFF]/gu, (character) =>
    character.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
  );
}

/** One word of a POSIX shell command, whatever the text holds. */
export function shellWord(text: string): string {
  return /^[\w./:=,@+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** Aligned columns: the first to the left, the others to the right. */
export function columns(rows: readonly (readonly (string | number)[])[]): string {
  const widths = (rows[0] ?? []).map((_, x) => Math.max(...rows.map((row) => String(row[x]).length)));
  const pad = (cell: string, x: number): string => (x === 0 ? cell.padEnd(widths[x]) : cell.padStart(widths[x]));
  return rows.map((row) => row.map(String).map(pad).join("  ").trimEnd()).join("\n");
}
