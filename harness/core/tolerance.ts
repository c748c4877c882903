/**
 * Lets two numbers agree that are close. A number counts wherever it stands as a word of its own, but not inside a
 * string, an error, a move or a date. For plain programs it counts in their output, and never in their exit code.
 */
import type { Answer } from "./case.js";
import { THREW } from "./function-engine.js";
import type { LoadedGame, Tolerance } from "./game.js";
import { runsPrograms } from "./make.js";
import { OUTPUT } from "./program.js";

/** How far apart two numbers are: by their difference, and by its share of the larger one. */
export type Gap = Required<Tolerance>;

/** Digits with a zero in front are a code, such as a postcode, and those before a group of three are part of a larger number. */
const DIGITS = String.raw`(?!0\d|\d{1,3},\d{3}(?![\d.]))(?:\d+(?:\.\d+)?|\.\d+)`;
const NUMBER = String.raw`(?<=^|[\s,;:=|([{"]|\\t)([-+]?${DIGITS}(?:[eE][-+]?\d+)?)(?=\.?(?:$|[\s,;|)\]}"%]|\\[nrt]))`;
/** A string, or a place in a list, is matched first so that it is passed over. */
const IN_LINE = RegExp(String.raw`"(?:[^"\\]|\\.)*"|(?<=[\w$)\]])\[\d+\]|${NUMBER}`, "g");
const IN_OUTPUT = RegExp(String.raw`^\S+|${NUMBER}`, "g");
const EXACT = RegExp(`^(?:${THREW}|move)\\b`);

export function widest(first: Gap | undefined, second: Gap | undefined): Gap | undefined {
  if (!first || !second) return first ?? second;
  return { relative: Math.max(first.relative, second.relative), absolute: Math.max(first.absolute, second.absolute) };
}

function gapOf(first: string, second: string): Gap {
  const [x, y] = [Number(first), Number(second)];
  // Long whole numbers may differ in digits that a float loses.
  const areWhole = [first, second].every((text) => /^-?\d+$/.test(text));
  const absolute = Math.abs(areWhole ? Number(BigInt(first) - BigInt(second)) : x - y);
  return { absolute, relative: absolute === 0 ? 0 : absolute / Math.max(Math.abs(x), Math.abs(y)) };
}

/** A line's numbers, and the same line with others in their places. */
interface Line {
  numbers: string[];
  withNumbers(numbers: readonly string[]): string;
}

function lineOf(text: string, isOfProgram: boolean): Line {
  const isOutput = isOfProgram && text.startsWith(OUTPUT) && !/^\S+\.bytes/.test(text);
  if (EXACT.test(text) || (isOfProgram && !isOutput)) return { numbers: [], withNumbers: () => text };
  const pattern = isOutput ? IN_OUTPUT : IN_LINE;
  const withNumbers = (numbers: readonly string[]): string => {
    let next = 0;
    return text.replace(pattern, (whole, number) => (number === undefined ? whole : (numbers[next++] ?? "\n")));
  };
  return { numbers: [...text.matchAll(pattern)].flatMap((match) => match[1] ?? []), withNumbers };
}

/**
 * Takes each engine's text of one frame. A number that is close to those of earlier engines is written as the first of
 * them has it, so that only real differences are left. `gap` is the largest that was passed.
 */
export function tolerated(game: LoadedGame, texts: readonly string[]): { texts: string[]; gap?: Gap } {
  if (!game.tolerance || texts.every((text) => text === texts[0])) return { texts: [...texts] };
  const { relative = 0, absolute = 0 } = game.tolerance;
  const isClose = (gap: Gap): boolean =>
    Number.isFinite(gap.absolute) && (gap.absolute <= absolute || gap.relative <= relative);
  /** By a number's place: the earlier engines' numbers there, in camps whose members are all close to each other. */
  const camps = new Map<string, string[][]>();
  let gap: Gap | undefined;
  const leaderOf = (place: string, number: string): string => {
    const all = camps.get(place) ?? [];
    const gapsTo = (camp: string[]): Gap[] => camp.flatMap((other) => (other === number ? [] : gapOf(other, number)));
    const camp = all.find((one) => gapsTo(one).every(isClose));
    gap = gapsTo(camp ?? []).reduce(widest, gap);
    if (!camp?.push(number)) camps.set(place, [...all, [number]]);
    return camp?.[0] ?? number;
  };
  const isOfProgram = runsPrograms(game);
  const changed = texts.map((text) => {
    const seen = new Map<string, number>();
    const lines = text.split("\n").map((own) => {
      const { numbers, withNumbers } = lineOf(own, isOfProgram);
      const shape = withNumbers([]);
      seen.set(shape, (seen.get(shape) ?? 0) + 1);
      return withNumbers(numbers.map((number, i) => leaderOf(`${seen.get(shape)} ${i} ${shape}`, number)));
    });
    return lines.join("\n");
  });
  return { texts: changed, gap };
}

/** The largest gap that the tolerance passes in the answers to one case. */
export function gapIn(
  game: LoadedGame,
  answers: readonly Answer[],
  normal: (frame: string) => string,
): Gap | undefined {
  const played = game.tolerance ? answers.flatMap((answer) => ("frames" in answer ? [answer.frames] : [])) : [];
  const differing = (played[0] ?? []).flatMap((frame, i) => (played.some((own) => own[i] !== frame) ? [i] : []));
  return differing
    .map(
      (i) =>
        tolerated(
          game,
          played.map((own) => normal(own[i] ?? "")),
        ).gap,
    )
    .reduce(widest, undefined);
}
