/** What only git can tell of an engine. */

import { dataFilesOf, untrackedIn } from "./data-files.js";
import { envFilesIn } from "./env-files.js";
import { fingerprint } from "./fingerprint.js";
import { changesIn, commitAt, topOf } from "./git.js";
import { isFile } from "./named-paths.js";
import { outsidePrint } from "./outside.js";
import type { Rig } from "./rig.js";

/** Adds each engine's commit to its record. It is apart from building them so that the engines can start meanwhile. */
export async function recordCommits({ engines }: Rig): Promise<void> {
  const homes = new Map([...new Set(engines.map(({ home }) => home))].map((home) => [home, commitAt(home)]));
  const recording = engines.map(async (spec) => {
    const { home, record, built, files } = spec;
    Object.assign(record, await homes.get(home));
    if (!home || !record.commit || built) return;
    const top = await topOf(home);
    // An engine that names no file may run any.
    const changes = files.length === 0 && record.dirty ? await changesIn(top) : "";
    record.data = fingerprint(await dataFilesOf(files, top), changes);
    if (spec.root !== undefined)
      record.untracked = fingerprint([...(await untrackedIn(top)), ...(await envFilesIn(top))].filter(isFile));
    record.outside = await outsidePrint(spec, top);
  });
  await Promise.all(recording);
}
