/** What a plain program is given. */
import { type AnyCase, seedText } from "./case.js";
import { badInput, RigError } from "./errors.js";
import type { Invocation } from "./game.js";
import { isPlainObject, literalOf, richTypeOf } from "./rich-values.js";
import { clip } from "./words.js";

/** In place of a refusal's error: the system takes no such arguments. The case is discarded. */
export const UNSENDABLE = "no program can be given these arguments";
export const EXIT_CODE = "result.exitCode";
export const OUTPUT = "result.stdout";

const WORD = /(?:[^\s'"\\]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")+/gs;
const QUOTED = /\\(.)|'([^']*)'|"((?:[^"\\]|\\.)*)"/gs;

/** Splits a program's text as a shell would. It refuses what only a shell can do. */
export function wordsOf(program: string): string[] {
  const unquoted = program
    .trim()
    .replace(QUOTED, (_, __, ___, doubled = "") => `_${doubled.replace(/\\.|[^$`]/gs, "")}`);
  const [mark] = /[|&;<>()$`*?'"\\\n]|(?<!\S)#|^$/.exec(unquoted) ?? [];
  if (mark !== undefined)
    throw badInput(
      `${mark ? `has ${JSON.stringify(mark)}, and no shell runs it` : "is empty"}. Give a command and its arguments, or a script's path`,
    );
  const unescaped = (text: string): string => text.replace(/\\([\\"$`])/g, "$1");
  return (program.match(WORD) ?? []).map((word) =>
    word.replace(QUOTED, (_, escaped, single, doubled) => escaped ?? single ?? unescaped(doubled)),
  );
}

export function invocationOf({ setup, script, origin }: AnyCase): { args: string[]; stdin: string | Uint8Array } {
  const wrong = (what: string): Error =>
    new RigError(
      "hook",
      `a program's case is { args, stdin }, but ${what}${origin?.seed === undefined ? "" : ` (${seedText(origin)})`}`,
    );
  if (script.length > 0) throw wrong("this one has a script");
  if (!isPlainObject(setup)) throw wrong(`this one is ${clip(literalOf(setup), 60)}`);
  const { args = [], stdin = "", ...others } = setup as Invocation;
  const [other] = Object.keys(others);
  if (other !== undefined) throw wrong(`this one has "${other}", which no program would get`);
  if (!Array.isArray(args) || ![...args].every((one) => ["string", "number", "bigint"].includes(typeof one)))
    throw wrong(`"args" is no list of strings: ${clip(literalOf(args), 60)}`);
  if (typeof stdin !== "string" && !["Uint8Array", "Buffer"].includes(richTypeOf(stdin) ?? ""))
    throw wrong(`"stdin" is neither a string nor bytes: ${clip(literalOf(stdin), 60)}`);
  return { args: args.map(String), stdin };
}
