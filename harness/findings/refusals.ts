import type { Answer, AnyCase } from "../core/case.js";
import { NOT_PLAYED, THREW, thrownMessageIn } from "../core/function-engine.js";
import type { LoadedGame } from "../core/game.js";
import { inHook } from "../core/hooks.js";
import type { Refused } from "../core/result.js";

/** What of the case every engine has refused. */
export function refusalsOf(game: LoadedGame, { origin }: AnyCase, answers: readonly Answer[]): Refused[] {
  const ofFrame = (frame: string): string | undefined =>
    game.refusal ? inHook("refusal", origin, () => game.refusal?.(frame)) : usualRefusal(frame);
  const [first = [], ...others] = answers.map((answer): (string | undefined)[] => {
    if ("error" in answer) return [[answer.error, answer.detail].filter(Boolean).join(": ")];
    return "frames" in answer ? answer.frames.map(ofFrame) : [];
  });
  return first.flatMap((reason, index) => (reason && others.every((own) => own[index]) ? { index, reason } : []));
}

/** How a function engine or a plain program refuses a step. */
function usualRefusal(frame: string): string | undefined {
  const [line] = frame.split("\n");
  if (line.startsWith(NOT_PLAYED)) return NOT_PLAYED;
  if (line.startsWith(THREW)) return `it threw: ${thrownMessageIn(frame) ?? line.replace(/^[^:]*: /, "")}`;
  const code = /^result\.exitCode: ([1-9]\d*)\nresult\.stdout: \[\]$/.exec(frame)?.[1];
  return code && `it printed nothing, and exited with ${code}`;
}
