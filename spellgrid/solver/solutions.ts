import { Frame } from "../../generators/frames/frame.js";
import type { MovesAt } from "./moves.js";
import type { Oracle } from "./oracle.js";
import type { Position } from "./walk.js";

const waysInto = ({ parent, ordinal, others = [] }: Position): { parent: Position; ordinal: number }[] =>
  parent ? [{ parent, ordinal }, ...others] : [];

export function countSolutions(wins: readonly Position[]): number {
  const counts = new Map<Position, number>();
  const waysTo = (position: Position): number => {
    const ways =
      counts.get(position) ??
      (position.parent ? waysInto(position).reduce((sum, { parent }) => sum + waysTo(parent), 0) : 1);
    counts.set(position, ways);
    return ways;
  };
  return wins.reduce((sum, win) => sum + waysTo(win), 0);
}

function* ordinalsTo(position: Position): Generator<number[]> {
  if (!position.parent) yield [];
  for (const { parent, ordinal } of waysInto(position))
    for (const before of ordinalsTo(parent)) yield [...before, ordinal];
}

/** Two ways to one position may deal other ids, so each solution is spelled out by playing it. */
export async function* spellSolutions(
  oracle: Oracle,
  wins: readonly Position[],
  movesAt: MovesAt,
): AsyncGenerator<string[]> {
  const known = new Map<string, string[]>();
  for (const win of wins) {
    for (const ordinals of ordinalsTo(win)) {
      const script: string[] = [];
      for (const ordinal of ordinals) {
        const prefix = script.join("\n");
        const commands =
          known.get(prefix) ?? movesAt(new Frame((await oracle.show([...script], [script.length])).frames[0]));
        known.set(prefix, commands);
        script.push(commands[ordinal]);
      }
      yield script;
    }
  }
}
