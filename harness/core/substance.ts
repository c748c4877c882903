/** What a run's seeds gave to compare. Agreement means something only if an engine gave an answer that could differ. */

/** Up to this many distinct texts are counted exactly, and more are estimated to about 2%. */
export const SAMPLE_SIZE = 2048;

/**
 * The sorts of a step's frame. `nothing`: it returned `undefined` or the state itself, and shows no state. `broken`: it
 * threw a ReferenceError, which no engine means to. `empty`: it has no text, perhaps after `normalize`. `failed`: a
 * program printed nothing, and ended with an error code. `complained`: it printed something and did so.
 */
export const FRAME_SORTS = [
  "value",
  "nothing",
  "threw",
  "broken",
  "unplayed",
  "empty",
  "failed",
  "complained",
] as const;
export type FrameSort = (typeof FRAME_SORTS)[number];

/** It adds up over jobs, shards and resumed runs. A pure function's one input counts as a step. */
export interface Substance {
  steps: Partial<Record<FrameSort, number>>;
  /** The start frames of cases with no step. */
  starts: Partial<Record<FrameSort, number>>;
  /** How many frames `normalize` has changed, and how many cases had no step for want of a legal move. */
  normalized: number;
  moveless: number;
  /** How many steps returned nothing, and left the rest of the frame as it was. */
  idle: number;
  /** How many cases the relations were checked on. */
  related: number;
  /** The lowest hashes of the cases and of the frames, in order. How low they are tells how many were distinct. A batch has all its own. */
  cases: number[];
  frames: number[];
}

/** What the result says of it. The counts of distinct things are estimates beyond `SAMPLE_SIZE`. */
export interface Examples {
  cases: number;
  steps: number;
  answers: number;
  threw: number;
  /** The steps that returned nothing and showed no state. */
  nothing: number;
  /** The cases that the relations were checked on. Absent if there is none. */
  related?: number;
}

export function noSubstance(): Substance {
  return { steps: {}, starts: {}, normalized: 0, moveless: 0, idle: 0, related: 0, cases: [], frames: [] };
}

/** The lowest distinct hashes of both lists, in order. The first is such a list already, and the second may be any. */
function lowestOf(lowest: number[], more: number[]): number[] {
  const bound = lowest[SAMPLE_SIZE - 1] ?? Number.POSITIVE_INFINITY;
  const kept: number[] = [];
  for (const hash of new Uint32Array(lowest.concat(more.filter((one) => one < bound))).sort())
    if (hash !== kept.at(-1) && kept.push(hash) === SAMPLE_SIZE) break;
  return kept;
}

export function addSubstance(sum: Substance, more: Substance): Substance {
  for (const kind of ["steps", "starts"] as const)
    for (const sort of FRAME_SORTS) if (more[kind][sort]) sum[kind][sort] = (sum[kind][sort] ?? 0) + more[kind][sort];
  for (const kind of ["cases", "frames"] as const) sum[kind] = lowestOf(sum[kind], more[kind]);
  for (const kind of ["normalized", "moveless", "idle", "related"] as const) sum[kind] += more[kind];
  return sum;
}

const total = (counts: Substance["steps"]): number => Object.values(counts).reduce((sum, n) => sum + n, 0);

/** A game whose cases never have a step is judged by its start frames. */
function countedFrames({ steps, starts }: Substance): Substance["steps"] {
  return total(steps) > 0 ? steps : starts;
}

export function examplesOf(substance: Substance, seeds: number): Examples {
  const distinct = (lowest: number[], most: number): number =>
    lowest.length < SAMPLE_SIZE
      ? lowest.length
      : Math.min(most, Math.max(SAMPLE_SIZE, Math.round(((SAMPLE_SIZE - 1) * 2 ** 32) / lowest[SAMPLE_SIZE - 1])));
  const { steps, starts, cases, frames } = substance;
  const threw = (steps.threw ?? 0) + (steps.broken ?? 0);
  return {
    cases: distinct(cases, seeds),
    steps: total(steps),
    answers: distinct(frames, total(steps) + total(starts)),
    threw,
    nothing: steps.nothing ?? 0,
    ...(substance.related > 0 && { related: substance.related }),
  };
}

const EMPTINESS: Record<Exclude<FrameSort, "value">, string> = {
  broken: "threw a ReferenceError",
  threw: "threw",
  nothing: 'returned nothing (give each engine a "return" or a "show")',
  unplayed: 'was not played, as "moves" does not list it',
  empty: "printed nothing",
  failed: "printed nothing and ended with an error code",
  complained: "printed the same, and ended with an error code",
};

/** Why agreeing on these frames says nothing of the engines, if so. */
export function emptinessOf(substance: Substance): string | undefined {
  const { normalized, moveless, idle, frames } = substance;
  if (moveless > 0 && total(substance.steps) === 0)
    return 'no move was played: "moves" listed none, or "generate" gave an empty script where it should give none';
  const counts = countedFrames(substance);
  if (normalized > 1 && frames.length === 1)
    return `every frame is ${counts.empty ? "empty" : "the same"} after "normalize" and the known lines`;
  const { broken = 0 } = counts;
  if (2 * broken > total(counts))
    return `${broken < total(counts) ? "most steps" : "every step"} threw a ReferenceError`;
  if (counts.value && idle > 1 && idle + (counts.unplayed ?? 0) === total(counts))
    return 'every step returned nothing, and left the same frame (let "step" return a value, or give a "show" of what it changes)';
  if (counts.complained && (frames.length > 1 || counts.complained === 1)) return undefined;
  // A check that either passes or throws is an answer too.
  if (total(counts) === 0 || counts.value || (counts.nothing && counts.threw) || (counts.empty && counts.failed))
    return undefined;
  const ways = Object.entries(EMPTINESS).flatMap(([sort, text]) => (counts[sort as FrameSort] ? [text] : []));
  return `every step ${ways.join(", or ")}`;
}
