import type { Fault } from "./case.js";
import { clip } from "./words.js";

const TOP_FRAMES = 3;
const ERROR_LINE =
  /^\s*(?:[\w.$]*(?:Error|Exception)\b|FATAL|fatal|panic|thread .* panicked|Exception in|.*[Aa]ssertion.* failed)/;
/** Where a stack or a heap runs out is a matter of chance, so such a crash is known by its error alone. */
const EXHAUSTED = /call stack|recursion|stack ?overflow|out of memory/i;

export function ranOutOfMemory({ stderr }: Fault): boolean {
  return /out of memory|MemoryError/i.test(stderr);
}

/** The last error of a crash without its numbers and quoted values, and the innermost frames of its stack. Empty if it left none. */
export function crashSignature({ fault, stderr }: Fault): string {
  // The standard error of an engine that hangs says nothing about the hang.
  const lines = fault === "hang" ? [] : stderr.split("\n").filter((line) => line.trim() !== "");
  const at = lines.findLastIndex((line) => ERROR_LINE.test(line));
  const error = lines.at(at) ?? "";
  if (EXHAUSTED.test(error)) return EXHAUSTED.exec(error)?.[0].toLowerCase() ?? "";
  // Python prints the innermost frame last, and above the error. Most others print it first, and below.
  const above = lines.slice(0, at).flatMap((line) => /^\s*File ".*", line \d+, in (\S+)/.exec(line)?.[1] ?? []);
  const below = lines
    .slice(at + 1)
    .flatMap((line) => (/node:/.test(line) ? [] : (/^\s+at (?:async |new )?([\w.$#<>]+) ?\(/.exec(line)?.[1] ?? [])));
  const frames = (above.length > 0 ? above.toReversed() : at < 0 ? [] : below).slice(0, TOP_FRAMES);
  return `${clip(masked(error), 120)}${frames.length > 0 ? ` in ${frames.join(", ")}` : ""}`;
}

/** The line without its numbers, quoted values and folders, which vary from case to case. */
export function masked(line: string): string {
  return line
    .trim()
    .replace(/"[^"]*"|'[^']*'/g, "'...'")
    .replace(/\S*\/(?=\S)/g, "")
    .replace(/0x[\da-f]+|-?\d+(\.\d+)?(e[+-]?\d+)?/gi, "N")
    .replace(/N(, ?N)+/g, "N");
}
