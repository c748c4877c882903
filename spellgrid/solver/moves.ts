import { nameAmong } from "../../generators/commands.js";
import type { Frame } from "../../generators/frames/frame.js";
import { type Level, STEPS } from "../../generators/model.js";
import { COMMANDS } from "../../generators/registry.js";

export type MovesAt = (frame: Frame) => string[];

/** The steps first, and `wait` first among them, so that a solution says it where a blocked move would do as well. */
const PLAYING = Object.entries(COMMANDS)
  .filter(([, { moves }]) => moves)
  .sort(([x], [y]) => Number(STEPS.includes(y)) - Number(STEPS.includes(x)));

/** The commands that the solver tries, and so those that its proofs cover. */
export const SOLVER_COMMANDS = PLAYING.map(([word]) => word);

/** `aimless` says which cards cannot use a target. */
export function movesIn(level: Level, aimless: (name: string) => boolean): MovesAt {
  return (frame) => {
    const aims = (name: string): string[] => {
      const inPlay = aimless(name) ? undefined : frame.inPlay;
      return inPlay
        ? ["", " on hero0", " on hero1", ...inPlay.map((minion) => ` on ${nameAmong(minion, inPlay)}`)]
        : [""];
    };
    return PLAYING.flatMap(([word, { moves }]) =>
      frame.paused === (word === "choose") ? (moves?.({ level, frame, aims }) ?? []) : [],
    );
  };
}
