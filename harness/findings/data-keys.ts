/**
 * A result's keys may be data, as in a word count. A symptom that named such a key would make a group for each word. So
 * a key that comes from the case is written as `["key"]`, which a label leaves out.
 */

import type { AnyCase } from "../core/case.js";
import type { LoadedGame } from "../core/game.js";
import { eachPlaceIn } from "../core/json-edits.js";
import { stringsOf } from "./contents.js";
import { sampleCases } from "./redraw.js";
import { verbOf } from "./steps.js";

/** A key of the case is a field's name, and no data, if half of these first seeds have it. */
const SAMPLE_SEEDS = 20;
const PATH = /^(?:result|state|threw)(?:\.[\w$]+|\[(?:"(?:[^"\\]|\\.)*"|\d+)\])+/gm;
const FIELD = /\["(?:[^"\\]|\\.)*"\]|\.([\w$]+)(?![\w$(])/g;

export function withDataKeysMarked(game: LoadedGame, shown: AnyCase, frames: readonly string[]): string[] {
  const siblings = new Map<string, Set<string>>();
  const parentOf = (path: string, at: number): string => path.slice(0, at).replace(/\[\d+\]/g, "[]");
  for (const [path] of frames.flatMap((frame) => [...frame.matchAll(PATH)])) {
    for (const { 1: key, index } of path.matchAll(FIELD))
      if (key) siblings.set(parentOf(path, index), (siblings.get(parentOf(path, index)) ?? new Set()).add(key));
  }
  if (siblings.size === 0) return [...frames];

  const verbs = new Set(shown.script.map((step) => verbOf(game, step)));
  const strings = stringsOf([shown.setup, shown.script]);
  const words = strings.flatMap((text) => text.split(/\s+/)).filter((word) => !verbs.has(word));
  const ownKeys = [...keysOf(shown)];
  const text = words.join(" ").toLowerCase();
  const whole = new Set([...text.split(/[^\w$]+/), ...text.split(" ").map((word) => word.replace(/[^\w$]/g, ""))]);
  // Pieces of words, such as letters, count only if every key beside them is one too.
  const isData = (key: string, parent: string): boolean =>
    whole.has(key.toLowerCase()) ||
    (ownKeys.includes(key) && !fieldNamesOf(game).has(key)) ||
    [...(siblings.get(parent) ?? [])].every((one) => text.includes(one.toLowerCase()));
  const marked = (path: string): string =>
    path.replace(FIELD, (field, key, at) => (key && isData(key, parentOf(path, at)) ? `["${key}"]` : field));
  return frames.map((frame) => frame.replace(PATH, marked));
}

function keysOf({ setup, script }: AnyCase): Set<string> {
  return new Set([...eachPlaceIn([setup, script])].map(({ field }) => field));
}

const namesByGenerator = new WeakMap<LoadedGame["generate"], Set<string>>();

function fieldNamesOf(game: LoadedGame): Set<string> {
  const known = namesByGenerator.get(game.generate);
  if (known) return known;
  const all = sampleCases(game, SAMPLE_SEEDS).flatMap((sample) => [...keysOf(sample)]);
  const names = new Set(all.filter((key) => all.filter((other) => other === key).length >= SAMPLE_SEEDS / 2));
  namesByGenerator.set(game.generate, names);
  return names;
}
