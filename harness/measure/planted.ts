import { SIDES } from "../core/case.js";
import { type Bug, bugNames, readBug } from "../engines/bugs.js";
import type { EngineChoices } from "../engines/resolve.js";
import type { Rig } from "../engines/rig.js";
import { builtSpec } from "../engines/spec.js";

/** A planted bug, with the place of its engine. */
export interface Planted extends Bug {
  place: number;
  engine: string;
}

/** The named bugs; with no name, all those of the set. */
export function plantedBugs(
  rig: Rig,
  choices: EngineChoices,
  names: readonly string[],
  set?: string,
): Promise<Planted[]> {
  const wanted = names.map((name) => choices.findBug(name));
  return Promise.all(
    rig.engines.flatMap(({ built }, place) => {
      const named = wanted.filter(({ places }) => places.includes(place)).map(({ name }) => name);
      if (!built) return [];
      return (names.length > 0 ? named : bugNames(built, set)).map(async (name) => ({
        ...(await readBug(built, name)),
        place,
        engine: built.name,
      }));
    }),
  );
}

/** As `--plant` takes it. */
export function plantText({ place, name }: Planted): string {
  return `${SIDES[place]}:${name}`;
}

/** The rig with these bugs planted. It rejects if two of them patch the same place. */
export async function withBugs(rig: Rig, bugs: readonly Planted[]): Promise<Rig> {
  const engines = rig.engines.map((spec, place) => {
    const names = bugs.filter((bug) => bug.place === place).map(({ name }) => name);
    return spec.built && names.length > 0 ? builtSpec(spec.built, names) : spec;
  });
  return { ...rig, engines: await Promise.all(engines) };
}
