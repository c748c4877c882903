import type { Case, Trace } from "./case.js";

/** A shrink pass that suits any game. */
type AnyPass = <Step, Setup>(trace: Trace<Step, Setup>) => Iterable<Case<Step, Setup>>;

/** Yields stretches of a list of this length: the whole first, then halves, and so on down to single items, from the end. */
export function* chunksOf(length: number): Generator<[from: number, to: number]> {
  for (let size = length; size > 0; size = size === 1 ? 0 : Math.ceil(size / 2))
    for (let end = length; end > 0; end -= size) yield [Math.max(0, end - size), end];
}

/** Yields the list without one run of items: without all of them first, then without each half, and so on. */
export function* withoutChunks<T>(items: readonly T[]): Generator<T[]> {
  for (const [from, to] of chunksOf(items.length)) yield items.toSpliced(from, to - from);
}

const dropSteps: AnyPass = function* ({ case: shrunk }) {
  // The failing step is the last, and often all that is needed.
  if (shrunk.script.length > 2) yield { ...shrunk, script: shrunk.script.slice(-1) };
  for (const script of withoutChunks(shrunk.script)) yield { ...shrunk, script };
};

/** Some steps can only be dropped together: a move of each player, or a command and its `undo`. */
const dropStepPairs: AnyPass = function* ({ case: shrunk }) {
  const { script } = shrunk;
  for (let gap = 1; gap <= 4; gap++) {
    for (let i = script.length - 1 - gap; i >= 0; i--)
      yield { ...shrunk, script: script.toSpliced(i + gap, 1).toSpliced(i, 1) };
  }
};

export const SCRIPT_PASSES: readonly AnyPass[] = [dropSteps, dropStepPairs];
