/** One tile, as two grids print it. */
export interface Change {
  was: string;
  is: string;
}

const SPACE = 0x20;

/** The tiles that differ between two grids' rows. One wider tile shifts every row, so rows are read in place and never split. */
export function changesOf(before: readonly string[], after: readonly string[]): Change[] {
  const changes: Change[] = [];
  for (const [y, row] of after.entries()) if (row !== before[y]) addChanges(changes, before[y] ?? "", row);
  return changes;
}

function addChanges(changes: Change[], old: string, row: string): void {
  for (let i = tileStart(old, 0), j = tileStart(row, 0); i < old.length || j < row.length; ) {
    const was = old.slice(i, tileEnd(old, i));
    const is = row.slice(j, tileEnd(row, j));
    if (was !== is) changes.push({ was, is });
    i = tileStart(old, i + was.length);
    j = tileStart(row, j + is.length);
  }
}

function tileStart(row: string, at: number): number {
  while (at < row.length && row.charCodeAt(at) === SPACE) at++;
  return at;
}

function tileEnd(row: string, at: number): number {
  while (at < row.length && row.charCodeAt(at) !== SPACE) at++;
  return at;
}
