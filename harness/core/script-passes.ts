import type { Case } from "./case.js";
import type { ShrinkPass } from "./game.js";

/** The list without one run of items: the whole first, then halves, and so on down to single items, from the end. */
export function* withoutChunks<T>(items: readonly T[]): Generator<T[]> {
  for (let size = items.length; size > 0; size = size === 1 ? 0 : Math.ceil(size / 2)) {
    for (let end = items.length; end > 0; end -= size)
      yield items.toSpliced(Math.max(0, end - size), Math.min(size, end));
  }
}

const dropLines: ShrinkPass = function* ({ case: shrunk }) {
  for (const script of withoutChunks(shrunk.script)) yield { ...shrunk, script };
};

/** Two lines may only go together: a move of each player, or a command and its `undo`. */
const dropLinePairs: ShrinkPass = function* ({ case: shrunk }) {
  const { script } = shrunk;
  for (let gap = 1; gap <= 4; gap++) {
    for (let i = script.length - 1 - gap; i >= 0; i--)
      yield { ...shrunk, script: script.toSpliced(i + gap, 1).toSpliced(i, 1) };
  }
};

export const SCRIPT_PASSES: readonly ShrinkPass[] = [dropLines, dropLinePairs];

export const dropEarlierCases: ShrinkPass = function* ({ case: shrunk }) {
  for (const before of withoutChunks(shrunk.before ?? [])) if (before.length > 0) yield { ...shrunk, before };
};

/** Applies a pass to each of the cases that run first. */
export function inEarlierCases(pass: ShrinkPass): ShrinkPass {
  return function* ({ case: shrunk }): Generator<Case> {
    const before = shrunk.before ?? [];
    for (const [i, earlier] of before.entries()) {
      for (const simpler of pass({ case: earlier, frames: [] })) yield { ...shrunk, before: before.with(i, simpler) };
    }
  };
}
