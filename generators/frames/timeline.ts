import type { Frame } from "./frame.js";

/**
 * Carries a value along a game's history: `advance` gives the value after each command that enters the history, and
 * `undo` and `load` go back to the value that they return to. The result has the value after each frame.
 */
export function alongHistory<T>(
  frames: readonly Frame[],
  start: T,
  advance: (value: T, frame: Frame, before: Frame, index: number) => T,
): T[] {
  interface Link {
    value: T;
    frame: Frame;
    earlier?: Link;
  }
  let now: Link = { value: start, frame: frames[0] };
  let saved = now;
  return frames.map((frame, index) => {
    if (frame.inHistory) now = { value: advance(now.value, frame, now.frame, index), frame, earlier: now };
    else if (frame.hasState && frame.command === "undo") now = now.earlier ?? now;
    else if (frame.hasState && frame.command === "save") saved = now;
    else if (frame.hasState && frame.command === "load") now = saved;
    return now.value;
  });
}
