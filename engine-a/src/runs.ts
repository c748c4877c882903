// From word tiles to the lists of words that are read (GRID-4, GRID-11, ORIG-6).
import { type Grid, perGame, perTile, type Tile } from "./grid.js";
import { printRule, type Rule, readSentences, SHORTEST_SENTENCE } from "./sentences.js";
import type { Word } from "./words.js";

const MAX_READINGS = 256;
const MAX_KNOWN_RUNS = 1000;

/** The words on each tile of a run, oldest first. */
type Run = Word[][];

/** The words on each tile of the grid, at the tile's `index`. */
type Words = (Word[] | undefined)[];

/** GRID-4 */
function youngestWords(run: Run): Word[] {
  return run.map((stack) => stack[stack.length - 1]);
}

/** ORIG-6 */
function readingsOf(run: Run): Word[][] {
  const choices = run.map((stack) => (stack.length > 1 ? [...new Set(stack)] : stack));
  const count = choices.reduce((product, words) => product * words.length, 1);
  if (count > MAX_READINGS) return [youngestWords(run)];
  const readings: Word[][] = [];
  // Each reading has a number, whose digits say which word it takes from each tile.
  for (let number = 0; number < count; number++) {
    let placeValue = count;
    readings.push(
      choices.map((words) => {
        placeValue /= words.length;
        return words[Math.floor(number / placeValue) % words.length];
      }),
    );
  }
  return readings;
}

/** GRID-11: each rule as often as the reading that gives it most often. */
function mostOfEachRule(readings: Word[][]): Rule[] {
  const rules: Rule[] = [];
  const most = new Map<string, number>();
  for (const reading of readings) {
    const counts = new Map<string, number>();
    for (const rule of readSentences(reading)) {
      const text = printRule(rule);
      const count = (counts.get(text) ?? 0) + 1;
      counts.set(text, count);
      if (count <= (most.get(text) ?? 0)) continue;
      most.set(text, count);
      rules.push(rule);
    }
  }
  return rules;
}

/** A run can have 256 readings, and it stays as it is through most changes to the words. */
const stackedRuns = perGame((): Map<string, Rule[]> => new Map());

function rulesOf(grid: Grid, run: Run): Rule[] {
  const hasSeveralReadings = grid.original && run.some((stack) => stack.length > 1);
  if (!hasSeveralReadings) return readSentences(youngestWords(run));
  const known = stackedRuns(grid);
  if (known.size > MAX_KNOWN_RUNS) known.clear();
  const text = run.join(" ");
  const rules = known.get(text) ?? mostOfEachRule(readingsOf(run));
  known.set(text, rules);
  return rules;
}

/** A run that was read, and what it spelled. */
interface KnownRun {
  run: Run;
  rules: Rule[];
}

/** The last run that started on each tile, across and down. A change to the words leaves most runs as they were. */
const lastRuns = perGame(({ rows, columns }): (KnownRun | undefined)[] => new Array(2 * rows.length * columns.length));

function isSameStack(one: Word[], other: Word[]): boolean {
  if (one.length !== other.length) return false;
  for (let place = 0; place < one.length; place++) if (one[place] !== other[place]) return false;
  return true;
}

/** Whether the tiles of a line from `first` up to `end` hold just this run. */
function holdsRun(words: Words, line: Tile[], first: number, end: number, run: Run): boolean {
  if (run.length !== end - first) return false;
  for (let place = first; place < end; place++) {
    if (!isSameStack(words[line[place].index] as Word[], run[place - first])) return false;
  }
  return true;
}

function rulesIn(grid: Grid, words: Words, line: Tile[], first: number, end: number): Rule[] {
  const known = lastRuns(grid);
  const start = 2 * line[first].index + (line[0].y === line[1].y ? 0 : 1);
  const last = known[start];
  if (last && holdsRun(words, line, first, end, last.run)) return last.rules;
  const run: Run = [];
  for (let place = first; place < end; place++) run.push(words[line[place].index] as Word[]);
  const rules = rulesOf(grid, run);
  known[start] = { run, rules };
  return rules;
}

/** Every rule that the grid spells, as many times as it spells it. */
export function spelledRules(grid: Grid): Rule[] {
  const words = perTile<Word[]>(grid);
  const withWord: Tile[] = [];
  for (const { kind, label, tile } of grid.things) {
    if (kind !== "TEXT") continue;
    const stack = words[tile.index];
    if (stack) stack.push(label as Word);
    else {
      words[tile.index] = [label as Word];
      withWord.push(tile);
    }
  }

  const rules: Rule[] = [];
  /** Reads the run that starts at this place of a row or column, if one does. */
  const readRun = (line: Tile[], first: number): void => {
    if (first > 0 && words[line[first - 1].index]) return;
    let end = first + 1;
    while (end < line.length && words[line[end].index]) end++;
    if (end - first < SHORTEST_SENTENCE) return;
    for (const rule of rulesIn(grid, words, line, first, end)) rules.push(rule);
  };
  for (const { x, y } of withWord) {
    readRun(grid.rows[y], x);
    readRun(grid.columns[x], y);
  }
  return rules;
}
