/** Adds what one case gave to compare to a run's substance. */

import { crc32 } from "node:zlib";
import { NOT_PLAYED, THREW } from "../core/function-engine.js";
import { takesPureFunctions } from "../core/make.js";
import { EXIT_CODE, OUTPUT } from "../core/program.js";
import type { FrameSort, Substance } from "../core/substance.js";
import { CHAINED, type Summary, transcriptOf } from "../core/transcript.js";
import type { Rig } from "../engines/rig.js";
import type { Outcome } from "../findings/check.js";
import { normalized } from "../findings/differences.js";

const SILENT = RegExp(`^(?:result: undefined|${CHAINED})(?:\\n|$)`);
const NOTHING = RegExp(`^(?:(?:result: undefined|${CHAINED})(?:\\nstate: undefined)?|state: undefined)$`);

const NO_OUTPUT = `\n${OUTPUT}: []`;
const QUIET = `${EXIT_CODE}: 0${NO_OUTPUT}`;

/** Returns whether the case has substance of its own: a frame that is neither empty nor an error. */
export function weigh({ game, engines }: Rig, outcome: Outcome, sum: Substance): boolean {
  const { case: weighed, answers, caseHash } = outcome;
  const failures = outcome.failures.filter((failure) => failure.case === weighed);
  const { script, origin } = weighed;
  sum.cases.push(spread(caseHash));
  const [answer] = answers;
  if (!("frames" in answer)) return false;
  if (script.length === 0 && engines.some(({ listsMoves }) => listsMoves)) sum.moveless++;
  const counts = script.length > 0 || takesPureFunctions(game) ? sum.steps : sum.starts;
  const isOfProgram = engines.some(({ plain }) => plain);
  if (outcome.relationsChecked) sum.related++;
  let hasSubstance = false;
  let lastHash: number | undefined;
  const add = (index: number, { hash, isSilent, text }: Summary): void => {
    const isIdle = isSilent && hash === lastHash;
    if (!text?.startsWith(NOT_PLAYED)) lastHash = hash;
    if (index === 0 && script.length > 0) return;
    // A difference is an answer, whatever the first engine gave.
    const isValue = text === undefined || failures.some((failure) => failure.index === index);
    const sort = isValue ? "value" : sortOf(text, isOfProgram);
    counts[sort] = (counts[sort] ?? 0) + 1;
    if (isIdle && failures.length === 0) sum.idle++;
    sum.frames.push(spread(hash));
    hasSubstance ||= ["value", "nothing", "complained"].includes(sort) || text === QUIET;
  };
  const transcript = game.normalize ? undefined : transcriptOf(answer);
  if (transcript) transcript.summarize(add);
  else
    for (let i = 0; i < answer.frames.length; i++) {
      const text = normalized(game, answer.frames[i], origin);
      if (text !== answer.frames[i] && (i > 0 || script.length === 0)) sum.normalized++;
      const shown = text.replace(SILENT, "");
      add(i, { hash: crc32(shown), isSilent: shown !== text, text });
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
function spread(checksum: number): number {
  let hash = Math.imul(checksum ^ (checksum >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}
