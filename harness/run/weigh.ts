/** Adds what one case gave to compare to a run's substance. */

import { crc32 } from "node:zlib";
import { NOT_PLAYED, OWN_STATE, THREW } from "../core/function-engine.js";
import { takesPureFunctions } from "../core/make.js";
import { EXIT_CODE, OUTPUT } from "../core/program.js";
import { addHash, type FrameSort, type Substance } from "../core/substance.js";
import type { Rig } from "../engines/rig.js";
import type { Outcome } from "../findings/check.js";
import { normalized } from "../findings/compare.js";
import { textOf } from "../findings/size.js";

const SILENT = RegExp(`^result: (?:undefined|${OWN_STATE})(?:\\n|$)`);
const NOTHING = RegExp(`^(?:result: (?:undefined|${OWN_STATE})(?:\\nstate: undefined)?|state: undefined)$`);

const NO_OUTPUT = `\n${OUTPUT}: []`;
const QUIET = `${EXIT_CODE}: 0${NO_OUTPUT}`;

/** Returns whether the case has substance of its own: a frame that is neither empty nor an error. */
export function weigh({ game, engines }: Rig, { case: weighed, answers, failures }: Outcome, sum: Substance): boolean {
  const { script, origin } = weighed;
  addHash(sum.cases, hashOf(textOf(weighed)));
  const [answer] = answers;
  if (!("frames" in answer)) return false;
  if (script.length === 0 && engines.some(({ listsMoves }) => listsMoves)) sum.moveless++;
  const counts = script.length > 0 || takesPureFunctions(game) ? sum.steps : sum.starts;
  let hasSubstance = false;
  for (let i = script.length > 0 ? 1 : 0; i < answer.frames.length; i++) {
    const printed = answer.frames[i];
    const frame = normalized(game, printed, origin);
    if (frame !== printed) sum.normalized++;
    // A difference is an answer, whatever the first engine gave.
    const sort = failures.some(({ index }) => index === i)
      ? "value"
      : sortOf(
          frame,
          engines.some(({ plain }) => plain),
        );
    counts[sort] = (counts[sort] ?? 0) + 1;
    const shown = frame.replace(SILENT, "");
    if (shown !== frame && failures.length === 0) sum.silent++;
    addHash(sum.frames, hashOf(shown));
    hasSubstance ||= ["value", "nothing", "complained"].includes(sort) || frame === QUIET;
  }
  return hasSubstance;
}

function sortOf(frame: string, isOfProgram: boolean): FrameSort {
  if (isOfProgram && frame.endsWith(NO_OUTPUT)) return frame === QUIET ? "empty" : "failed";
  if (isOfProgram && !frame.startsWith(`${EXIT_CODE}: 0\n`)) return "complained";
  if (frame.startsWith(THREW)) return frame.startsWith(`${THREW}: ReferenceError`) ? "broken" : "threw";
  if (frame.startsWith(NOT_PLAYED)) return "unplayed";
  return NOTHING.test(frame) ? "nothing" : /\S/.test(frame) ? "value" : "empty";
}

/** A checksum is quick, but must be mixed to spread evenly. */
function hashOf(text: string): number {
  let hash = crc32(text);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}
