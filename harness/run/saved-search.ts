/** Reads the searches of earlier runs and of shards. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { AnyCase } from "../core/case.js";
import { RigError } from "../core/errors.js";
import { sumOf } from "../core/figures.js";
import type { Search } from "../core/search.js";
import { withCasesRevived } from "../core/written.js";
import { readChecked } from "../files/json.js";
import { joinedReach, reachOf } from "../search/branches.js";
import { agreeingIn, type SavedSearch, SEARCH_FILE } from "../search/state.js";
import type { Journal } from "./journal.js";

/** A run that was stopped in its first epoch has none. */
export async function readSearch({ folder = "", record }: Journal): Promise<SavedSearch | undefined> {
  const file = join(folder, SEARCH_FILE);
  if (existsSync(file))
    return withCasesRevived(await readChecked(file, (schemas) => schemas.searchFile)) as SavedSearch;
  if (record.progress.stop === "done" && record.progress.search?.kept)
    throw new RigError("mismatch", `${file}: is missing; run it again`);
  return undefined;
}

/** The search of the whole run, and the cases that its shards kept. */
export async function mergedSearch(shards: readonly Journal[]): Promise<{ search?: Search; cases: AnyCase[] }> {
  const all = shards.flatMap(({ record }) => record.progress.search ?? []);
  if (all.length === 0) return { cases: [] };
  const saved = await Promise.all(shards.map(readSearch));
  const lasts = saved.flatMap((one) =>
    one ? (one.last ?? { reach: one.state.reach, cases: agreeingIn(one.state) }) : [],
  );
  const reach = lasts.map((last) => last.reach).reduce(joinedReach, []);
  const sum = (key: Exclude<keyof Search, "engines">): number => sumOf(all, (search) => search[key]);
  const engines = all[0].engines.map((engine, side) => ({ ...engine, ...reachOf(reach, side) }));
  return {
    search: {
      edits: sum("edits"),
      discarded: sum("discarded"),
      artefacts: sum("artefacts"),
      givenUp: sum("givenUp"),
      kept: sum("kept"),
      engines,
    },
    cases: lasts.flatMap(({ cases }) => cases),
  };
}
