/** A game's invariants, which need no second engine. */
import type { Answer, AnyCase, Trace } from "../core/case.js";
import { copyOfTrace } from "../core/copies.js";
import type { Failure } from "../core/failure.js";
import type { Breach, LoadedGame } from "../core/game.js";
import { inHook, isHookError } from "../core/hooks.js";
import { firstDifference } from "../core/lines.js";

/**
 * A difference may be a known one, so the invariants still get the steps before it. Each engine's frames are checked,
 * since they may differ in what is not compared. From the differing step on, breaches count only if every engine has one.
 */
export function breachesIn(game: LoadedGame, checked: AnyCase, answers: Answer[], differsAt?: number): Named[] {
  if (!game.invariants?.length) return [];
  const played = [...new Set(answers)].flatMap((answer) => ("frames" in answer ? [answer.frames] : []));
  const upTo = (frames: string[], length: number): Trace<unknown> => ({
    case: differsAt !== undefined ? { ...checked, script: checked.script.slice(0, length - 1) } : checked,
    frames: frames.slice(0, length),
  });
  const length = differsAt ?? checked.script.length + 1;
  const distinct = played.filter((frames, i) => i === 0 || firstDifference(frames, played[0]) < length);
  const brokenIn = (frames: string[]): Named[] => (length > 0 ? brokenInvariants(game, upTo(frames, length)) : []);
  const withBreakers = (breach: Named): Named => {
    const breaks = (answer: Answer): boolean =>
      "frames" in answer && brokenIn(answer.frames).some(({ name }) => name === breach.name);
    const breakers = answers.flatMap((answer, place) => (distinct.length === 1 || breaks(answer) ? place : []));
    return breakers.length < answers.length ? { ...breach, breakers } : breach;
  };
  const found = distinct.flatMap(brokenIn).map(withBreakers);
  const goesOn = differsAt !== undefined && answers.every((answer) => "frames" in answer);
  for (const end of goesOn ? new Set([length + 1, checked.script.length + 1]) : []) {
    found.push(
      ...brokenByAll(
        game,
        played.map((frames) => upTo(frames, end)),
      ),
    );
  }
  return found.filter(({ name }, i) => found.findIndex((other) => other.name === name) === i);
}

/** The breaches of all the traces, unless one keeps every invariant. An invariant may be unable to read a wrong frame, but must read one engine's. */
function brokenByAll({ invariants = [] }: LoadedGame, traces: Trace<unknown>[]): Named[] {
  const unread = new Map<unknown, number>();
  const brokenIn = (trace: Trace<unknown>): (Named | "unread")[] =>
    invariants.flatMap((invariant): (Named | "unread")[] => {
      try {
        return brokenInvariants({ invariants: [invariant] }, trace);
      } catch (error) {
        unread.set(invariant, (unread.get(invariant) ?? 0) + 1);
        if (!isHookError(error) || unread.get(invariant) === traces.length) throw error;
        return ["unread"];
      }
    });
  const each = traces.map(brokenIn);
  const breaches = each.every(({ length }) => length > 0) ? each.flat().filter((one) => one !== "unread") : [];
  const note = unread.size > 0 ? " (and an invariant threw on another engine's frames)" : "";
  return breaches.map((breach) => ({ ...breach, message: breach.message + note }));
}

export type Shown = Pick<Failure, "message" | "lines" | "related"> & { index: number };
type Named = Shown & Pick<Failure, "breakers"> & { name: string };

/** `lines` and `pairs` only serve the reports, so a malformed one is left out and the finding stands. */
export function shownBy(breach: Breach | undefined, related?: Failure["related"]): Shown | undefined {
  if (!breach) return undefined;
  if (breach instanceof Promise) throw new TypeError('"check" must not be async');
  if (typeof breach.message !== "string")
    throw new TypeError('"check" must return { index, message } for a breach, and nothing otherwise');
  const { index, message, lines, pairs } = breach;
  const isPair = (pair: unknown): boolean => Array.isArray(pair) && pair.length === 2 && pair.every(Number.isInteger);
  return {
    index,
    message,
    ...(Array.isArray(lines) && { lines: lines.filter((line) => typeof line === "string") }),
    ...(related && { related: Array.isArray(pairs) ? { ...related, pairs: pairs.filter(isPair) } : related }),
  };
}

export function brokenInvariants(game: Pick<LoadedGame, "invariants">, trace: Trace<unknown>): Named[] {
  return (game.invariants ?? []).flatMap((invariant) => {
    const own = copyOfTrace(trace);
    const breach = inHook(`invariant "${invariant.name}"`, trace.case.origin, () => shownBy(invariant.check(own)));
    return breach ? [{ name: invariant.name, ...breach }] : [];
  });
}
