import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Suspect } from "../core/result.js";
import type { Bug } from "../engines/bugs.js";
import type { EngineSpec } from "../engines/rig.js";
import { SourcePlaces } from "../engines/source-places.js";
import { readText } from "../files/json.js";

const FIRST_FILES = 3;

/** Whether an engine's suspects name a place that the bug patches: its file among their first three, and its function. */
export function namedIn(
  suspects: readonly Suspect[],
  { edits }: Bug,
  sound: EngineSpec,
): Record<"file" | "function", boolean> {
  const [places, { root = "", code = "" } = {}] = [new SourcePlaces(sound), sound.built];
  const patched = edits.flatMap(({ file, find }) => {
    const path = join(root, code, file);
    const at = readText(path).indexOf(find);
    // An edit may patch what an earlier one wrote.
    if (at < 0) return [];
    const [first, last] = [at + find.search(/\S/), at + find.trimEnd().length - 1].map((offset) =>
      places.of(pathToFileURL(path).href, offset),
    );
    return { file: first.file, lines: [first.line, last.line] };
  });
  const files = [...new Set(suspects.map(({ file }) => file))].slice(0, FIRST_FILES);
  const holds = ({ file, lines: [start, end] }: Suspect): boolean =>
    patched.some((one) => one.file === file && one.lines[0] <= end && start <= one.lines[1]);
  return { file: patched.some(({ file }) => files.includes(file)), function: suspects.some(holds) };
}
