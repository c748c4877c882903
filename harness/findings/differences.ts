/** Where the replies to one case differ, and between which engines. */
import { type AnyCase, type Origin, type Refusal, type Reply, UNNAMED_ERROR } from "../core/case.js";
import { masked } from "../core/crash.js";
import type { Failure } from "../core/failure.js";
import { START_THREW } from "../core/function-engine.js";
import { inHook } from "../core/hooks.js";
import { lineSymptom } from "../core/lines.js";
import { tolerated } from "../core/tolerance.js";
import { clip, listed } from "../core/words.js";
import { namesOf, type Rig } from "../engines/rig.js";
import { withDataKeysMarked } from "./data-keys.js";
import { Drift } from "./drift.js";

export type Judge = Pick<Rig, "game" | "engines">;
export type Difference = Pick<Failure, "symptom" | "message" | "index" | "shown" | "alone">;
type Differences = { normal: Reply[]; differences: Difference[] };

/** Returns the first difference, and each later one that is new. `normal` has the replies with differing frames normalized. */
export function differencesOf(rig: Judge, compared: AnyCase, replies: Reply[]): Differences {
  const [{ game }, { origin }] = [rig, compared];
  if (replies.every((reply) => reply === replies[0])) return { normal: replies, differences: [] };
  const played = replies.filter((reply) => "frames" in reply);
  if (played.length < replies.length) return { normal: replies, differences: refusalDifferences(rig, replies) };

  const frames = played.map((reply) => [...reply.frames]);
  const differences: Difference[] = [];
  const drift = new Drift(rig, compared, replies.length);
  for (let index = 0; index < Math.max(...frames.map(({ length }) => length)); index++) {
    let texts = frames.map((own) => own[index] ?? "");
    if ((game.normalize || game.tolerance) && texts.some((text) => text !== texts[0])) {
      ({ texts } = tolerated(
        game,
        texts.map((text) => normalized(game, text, origin)),
      ));
      for (const [i, own] of frames.entries()) own[index] = texts[i];
    }
    const marked = (shown: number[]): string[] => {
      const both = shown.map((place) => texts[place]);
      return game.symptom ? both : withDataKeysMarked(game, compared, both);
    };
    const anew = drift.newAt(index, texts, marked);
    const split = anew.length > 0 && splitOf(rig, texts, anew[0]);
    if (!split) continue;
    const [left, right] = marked(split.shown);
    const symptom = inHook("symptom", origin, () => (game.symptom ?? lineSymptom)(left, right)) + split.suffix;
    differences.push({ symptom, message: `the engines differ in: ${symptom}`, index, ...split.fields });
  }
  const normal = played.map(({ extra: _, ...reply }, i) => ({ ...reply, frames: frames[i] }));
  return { normal, differences };
}

/** For replies of which some refuse the setup. A refusal by exit code alone matches any named one. */
function refusalDifferences(rig: Judge, replies: Reply[]): Difference[] {
  const refusals = replies.filter((reply) => "error" in reply);
  const named = refusals.find(({ error }) => error !== UNNAMED_ERROR)?.error ?? UNNAMED_ERROR;
  const errorOf = ({ error }: Refusal): string => `refused: ${error === UNNAMED_ERROR ? named : error}`;
  const texts = replies.map((reply) => ("error" in reply ? errorOf(reply) : ""));
  const split = splitOf(rig, texts);
  // Only what a function engine threw is in the symptom. Any other detail is free text, which may change as the case shrinks.
  const thrown = refusals.find(({ error, detail }) => error === START_THREW && detail !== undefined)?.detail;
  const symptom = `setup${thrown === undefined ? "" : `: throwing ${clip(masked(thrown), 80)}`}${split?.suffix}`;
  return split ? [{ message: "the engines judge the setup differently", index: 0, ...split.fields, symptom }] : [];
}

export function normalized(game: Judge["game"], frame: string, origin?: Origin): string {
  if (!game.normalize) return frame;
  return inHook("normalize", origin, () => {
    const normal: unknown = game.normalize?.(frame);
    if (typeof normal !== "string") throw new TypeError("it must return a string");
    return normal;
  });
}

interface Split {
  shown: [number, number];
  fields: Pick<Failure, "shown" | "alone">;
  /** Names the engines at the end of the symptom, since the same difference in another engine is another bug. */
  suffix: string;
}

/** How the engines fall into camps by these texts; nothing if all are equal. It shows the given two, or the first that differ. */
function splitOf(rig: Judge, texts: readonly string[], two?: Split["shown"]): Split | undefined {
  const [first, other] = two ?? [0, texts.findIndex((text) => text !== texts[0])];
  if (other < 0) return undefined;
  if (texts.length === 2) return { shown: [0, other], fields: {}, suffix: "" };
  const camps = [...new Set(texts)].map((text) => [...texts.keys()].filter((place) => texts[place] === text));
  const alone = camps.length === 2 ? camps.find(({ length }) => length === 1)?.[0] : undefined;
  // A symptom says what the second engine has too much or too little of.
  const shown: Split["shown"] = alone === first ? [other, first] : [first, other];
  const names = namesOf(rig);
  const who =
    alone === undefined
      ? camps.map((camp) => listed(camp.map((place) => names[place]))).join(" against ")
      : `${names[alone]} alone`;
  return { shown, fields: { shown, alone }, suffix: ` (${who})` };
}
