import { Frame, readFrames } from "../generators/frames/frame.js";
import { bare, kindOf } from "../generators/frames/rules.js";
import { gridOf, LIMITS, transposed } from "../generators/model.js";
import type { Relation } from "../harness/core/game.js";
import { differingLines } from "../harness/core/lines.js";
import { levelOf } from "./shrink/case-edits.js";
import { citing } from "./spec.js";

/** Relations between the rules of a printed grid and those of a level built from it. See docs/oracles.md. */

type Cells = string[][][];
/** Each costs one more case, so only a game's last grids are tried. */
const GRIDS_TRIED = 3;

interface Variant {
  name: string;
  /** The ids of the spec's rules that it checks. */
  rules: string;
  /** The other level, as in "the rules differ from those of ...". */
  other: string;
  /** Nothing, where the relation does not apply. */
  build(cells: Cells, frame: Frame, readsStacks: boolean): Cells | undefined;
  listed?(frame: Frame): string[];
}

function ruleRelation({ name, other, build, listed = ({ rules }) => rules.text.split("\n") }: Variant): Relation {
  return {
    name,
    async check(trace, rerun) {
      const frames = readFrames(trace.frames);
      const { gridRules } = levelOf(trace.case) ?? {};
      const changes = frames.filter(
        (frame, i) =>
          frame.grid.text !== "" &&
          frames.findIndex(({ grid, rules }) => grid === frame.grid && rules === frame.rules) === i,
      );
      for (const frame of changes.slice(-GRIDS_TRIED)) {
        const cells = build(
          frame.grid.value.map((row) => row.map((stack) => stack.filter((thing) => kindOf(thing) !== "MINION"))),
          frame,
          gridRules === "original",
        );
        if (!cells || cells.length > LIMITS.side || cells[0].length > LIMITS.side) continue;
        const [start] = await rerun({ setup: { stockCards: false, gridRules, grid: gridOf(cells) }, script: [] });
        const lists = [listed(frame), listed(new Frame(start))].map((rules) => rules.map((rule) => rule.trim()));
        const [own, related] = lists.map((rules) => rules.join(", ") || "none");
        if (own !== related)
          return {
            index: frames.indexOf(frame),
            message: `the rules are: ${own}; but those of ${other} are: ${related}`,
            lines: differingLines(lists[0].join("\n"), lists[1].join("\n")).flat(),
            pairs: [[frames.indexOf(frame), 0]],
          };
      }
      return undefined;
    },
  };
}

const empty = (length: number): string[][] => Array.from({ length }, () => []);

/** Each run of words along a row, with a gap between two runs and an empty row between two rows. */
function spelled(runs: string[][]): Cells {
  const rows: Cells = [[[]]];
  for (const run of runs) {
    if (rows[rows.length - 1].length + run.length > LIMITS.side / 2) rows.push([], []);
    rows[rows.length - 1].push(...run.map((word) => [word]), []);
  }
  const width = Math.max(...rows.map(({ length }) => length));
  return rows.map((row) => [...row, ...empty(width - row.length)]);
}

/** GRID-4 and ORIG-6; a run of under three words spells nothing. */
function runsOf(cells: Cells, readsStacks: boolean): string[][] {
  const wordOn = (stack: string[]): string =>
    stack
      .filter((thing) => kindOf(thing) === "TEXT")
      .slice(readsStacks ? 0 : -1)
      .map(bare)
      .join("+") || "/";
  const lines = [...cells, ...transposed(cells)].map((line) => line.map(wordOn).join(" "));
  return lines
    .flatMap((line) => line.split("/").map((run) => run.trim().split(" ")))
    .filter(({ length }) => length >= 3);
}

const active = ({ rules }: Frame): string[] =>
  rules.value.filter(({ cancelled }) => !cancelled).map(({ text }) => text);

const VARIANTS: Variant[] = [
  { name: "fresh-rules", rules: "GRID-4 OUT-2", other: "a new level with the same grid", build: (cells) => cells },
  {
    name: "shift",
    rules: "GRID-4",
    other: "the grid shifted right and down",
    build: (cells) => [empty(cells[0].length + 1), ...cells.map((row) => [[], ...row])],
  },
  {
    name: "transpose",
    rules: "GRID-4 GRID-8",
    other: "the grid with x and y swapped",
    build: (cells) => transposed(cells),
  },
  {
    name: "sentence-places",
    rules: "GRID-4 GRID-5",
    other: "its runs of words laid out apart, in reverse order",
    build: (cells, _, readsStacks) => spelled(runsOf(cells, readsStacks).toReversed()),
  },
  {
    name: "active-rules",
    rules: "GRID-8",
    other: "a level that spells only the active ones",
    build: (_, frame) => spelled(active(frame).map((rule) => rule.split(" "))),
    listed: active,
  },
];

export const RULE_RELATIONS: readonly Relation[] = VARIANTS.map((variant) =>
  citing(variant.rules, ruleRelation(variant)),
);
