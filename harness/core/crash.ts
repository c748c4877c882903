import type { Fault } from "./case.js";
import { clip } from "./words.js";

const TOP_FRAMES = 3;
const ERROR_LINE =
  /^\s*(?:[\w.$]*(?:Error|Exception)\b|FATAL|fatal|panic(?!\()|thread .* panicked|Exception in|.*[Aa]ssertion.* failed)/;
/** The frames of Node and of the rig, which change with their versions. */
const NOT_THE_ENGINES = /node:|dist\/bin\/(chunk-\w{8}|host)\.js|core\/function-engine\./;
const RUST_PANIC = /^thread .* panicked at /;
/** Where a stack or a heap runs out is a matter of chance, so such a crash is known by its error alone. */
const EXHAUSTED = /call stack|recursion|stack ?overflow|out of memory/i;

/** How programs say that a file or a module is not there. */
export const MISSING = /ENOENT|no such file|cannot find (module|package)|(:|command) not found|NotFound/i;

export function ranOutOfMemory({ stderr }: Fault): boolean {
  return /out of memory|MemoryError/i.test(stderr);
}

/** The last error that a program wrote, and the lines above and below it. With no error, the last line stands for one. */
function errorIn(stderr: string): { error: string; above: string[]; below: string[] } {
  const lines = stderr.split(/\r?\n/).filter((line) => line.trim() !== "");
  // Rust's message follows on a line of its own, which may look like an error itself.
  const panic = lines.findLastIndex((line) => RUST_PANIC.test(line));
  const at = panic >= 0 ? panic : lines.findLastIndex((line) => ERROR_LINE.test(line));
  const [error = "", above, below] = [lines.at(at), lines.slice(0, at), at < 0 ? [] : lines.slice(at + 1)];
  if (panic < 0) return { error, above, below };
  // Before Rust 1.73 the message stood in quotes, which would be masked.
  const whole = error.endsWith(":") ? `${error} ${below[0] ?? ""}` : error.replace(/ at '(.*)', (\S+)$/, " at $2: $1");
  return { error: whole.replace(/' \(\d+\) panicked/, "' panicked"), above, below };
}

export function errorLineOf(stderr: string): string {
  return errorIn(stderr).error.trim();
}

/** The last error of a crash without its numbers and quoted values, and the innermost frames of its stack. Empty if it left none. */
export function crashSignature({ fault, stderr }: Fault): string {
  // The standard error of an engine that hangs says nothing about the hang.
  const { error, above, below } = errorIn(fault === "hang" ? "" : stderr);
  if (EXHAUSTED.test(error)) return EXHAUSTED.exec(error)?.[0].toLowerCase() ?? "";
  // Python prints the innermost frame last, and above the error. Most others print it first, and below.
  const python = above.flatMap((line) => /^\s*File ".*", line \d+, in (\S+)/.exec(line)?.[1] ?? []);
  const others = below.flatMap((line, i) => {
    if (NOT_THE_ENGINES.test(line)) return [];
    // Go gives each frame two lines: the call, and then its file.
    const go = /^\t.*\.go:\d+/.test(below[i + 1] ?? "") && /^(?!runtime\.|panic\()(\S+)\([^()]*\)$/.exec(line);
    return (go || /^\s+at (?:async |new )?([\w.$#<>]+) ?\(/.exec(line))?.[1].replace(/.*\//, "") ?? [];
  });
  const frames = (python.length > 0 ? python.toReversed() : others).slice(0, TOP_FRAMES);
  return `${clip(masked(error), 120)}${frames.length > 0 ? ` in ${frames.join(", ")}` : ""}`;
}

/**
 * The signature, with the error's values and causes. It is for two runs of one case, which differ only in their
 * folders, line numbers and long numbers such as an address or a time.
 */
export function crashText(fault: Fault): string {
  const { error, above, below } = errorIn(fault.fault === "hang" ? "" : fault.stderr);
  const causes = [
    ...above.filter((_, i) => /^(The above exception|During handling)/.test(above[i + 1] ?? "")).slice(-1),
    ...below.filter((line, i) => /^\s*(Caused by|\[cause\])/.test(line) || below[i - 1] === "Caused by:"),
  ];
  const varying = /(?<![\w.])[\w.]*\/[^\s'"]*\/(?=\S)|0x[\da-f]+|\d*:\d[\d:.]*|\d{4,}[\d-]*/gi;
  return [crashSignature(fault), ...(EXHAUSTED.test(error) ? [] : [error, ...causes])].join("\n").replace(varying, "");
}

/** The file and line at which a crash began, if its standard error tells. */
export function crashPlace({ fault, stderr }: Fault): string | undefined {
  const { error, above, below } = errorIn(fault === "hang" ? "" : stderr);
  if (EXHAUSTED.test(error)) return undefined;
  const python = above.flatMap((line) => /^\s*File "(?:.*\/)?(.*)", line (\d+)/.exec(line)?.slice(1).join(":") ?? []);
  return python.at(-1) ?? placeIn([RUST_PANIC.test(error) ? error : "", ...below].join("\n"));
}

/** The first file and line in a stack, apart from the frames of Node and of Go's runtime. */
export function placeIn(stack: string): string | undefined {
  const frames = /^(?:\s+at |\t|thread .* panicked at )(?!.*(?:\bnode:|\/runtime\/))(.*?:\d+)/m.exec(stack);
  return frames?.[1].replace(/.*[/(\s]/, "");
}

/** The line without its numbers, quoted values and folders, which vary from case to case. */
export function masked(line: string): string {
  return line
    .trim()
    .replace(/"[^"]*"|'[^']*'/g, "'...'")
    .replace(/(?<!\S)\S*\/(?=\S)/g, "")
    .replace(/0x[\da-f]+|-?\d+(\.\d+)?(e[+-]?\d+)?/gi, "N")
    .replace(/N(, ?N)+/g, "N");
}
