import { readFrames } from "../../generators/frames/frame.js";
import { bare, kindIs, kindOf, type Rule } from "../../generators/frames/rules.js";
import { cellsOf, DIRECTIONS, gridOf, OBJECT_NOUNS, OPERATORS, transposed } from "../../generators/model.js";
import { MECHANICS } from "../../generators/registry.js";
import type { Case, Trace } from "../../harness/core/case.js";
import { levelOf, rewritten, withLevel } from "./case-edits.js";

type Cells = string[][][];

const PROPERTIES = [...new Set(MECHANICS.flatMap(({ words = [] }) => words))].filter(
  (word) => !OPERATORS.includes(word) && !["MINION", "TEXT", "ALL", "DEATHRATTLE", "BATTLECRY"].includes(word),
);

/** Each property in place of each other. One that only moves, blocks or destroys has many stand-ins. */
export function* otherProperties({ case: shrunk }: Trace): Generator<Case> {
  const text = JSON.stringify([shrunk.setup, shrunk.script]);
  for (const word of PROPERTIES.filter((property) => text.includes(property))) {
    for (const other of PROPERTIES.filter((property) => property !== word)) {
      const varied = rewritten(shrunk, (json) => json.replace(RegExp(`\\b${word}\\b`, "g"), other));
      yield varied;
      if (other === "YOU" && varied.script.at(-1) === "wait")
        for (const direction of DIRECTIONS) yield { ...varied, script: varied.script.with(-1, direction) };
    }
  }
}

/**
 * The same board with objects in place of its words and bodies, and its rules spelled apart, one kind and one property
 * each. What is left of NOT, AND, ALL, TEXT and MINION after this is needed.
 */
export function* plainSentences({ case: shrunk, frames }: Trace): Generator<Case> {
  const level = levelOf(shrunk);
  const [start] = readFrames(frames);
  if (!level?.grid || !start?.hasState) return;
  const written = cellsOf(level.grid);
  const [forWords, forBodies] = OBJECT_NOUNS.filter((noun) => !RegExp(`\\b${noun}\\b`, "i").test(String(level.grid)));
  const withBodies = written.map((row, y) =>
    row.map((stack, x) => [
      ...stack,
      ...(level.minions ?? []).filter(({ at }) => String(at) === `${x},${y}`).map(() => "#"),
    ]),
  );
  for (const [words, bodies] of [
    ["", "#"],
    ["", forBodies],
    [forWords, forBodies],
  ]) {
    if (words === undefined || bodies === undefined) continue;
    const nounOf = (kind: string): string => ({ TEXT: words, MINION: bodies === "#" ? kind : bodies })[kind] ?? kind;
    const standIn = (thing: string): string[] => {
      const noun = nounOf(kindOf(thing));
      return noun === "" || noun === "MINION" ? [] : [noun.toLowerCase() + thing.slice(bare(thing).length)];
    };
    const board = withBodies.map((row) => row.map((stack) => stack.flatMap(standIn)));
    const kinds = [...new Set(withBodies.flat(2).map(kindOf))].filter((kind) => nounOf(kind) !== "");
    const sentences = kinds.flatMap((kind) =>
      sentencesOf(start.rules.value, kind).map((rest) => [nounOf(kind), ...rest]),
    );
    const minions = bodies === "#" ? level.minions : level.minions?.map(({ at: _, ...minion }) => minion);
    for (const legend of words ? [sentences, [...sentences, [words, "IS", "PUSH"]]] : [sentences])
      for (const cells of besideLegend(board, legend)) yield withLevel(shrunk, { grid: gridOf(cells), minions });
  }
}

/** What the rules say of one kind, as the words after its noun. */
function sentencesOf(rules: readonly Rule[], kind: string): string[][] {
  const holds = ({ kinds, negative, verb, last, conditional }: Rule): boolean =>
    kinds.includes(kind) && !negative && (conditional || verb === "HAS" || kindIs(rules, kind, last));
  return [...new Set(rules.filter(holds).map(({ verb, last }) => `${verb} ${last}`))].map((text) => text.split(" "));
}

/** Below the board and to its right, since the edge on that side may matter. */
function besideLegend(board: Cells, legend: string[][]): Cells[] {
  const below = (area: Cells): Cells => {
    const rows = [...area, ...legend.map((words) => words.map((word) => [word]))];
    const width = Math.max(...rows.map(({ length }) => length));
    return rows.map((row) => Array.from({ length: width }, (_, x) => row[x] ?? []));
  };
  return [below(board), transposed(below(transposed(board)))];
}
