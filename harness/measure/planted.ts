import { SIDES } from "../core/case.js";
import { applyBug, type Bug, bugNames, readBug, setsOf } from "../engines/bugs.js";
import type { EngineChoices } from "../engines/resolve.js";
import type { Rig } from "../engines/rig.js";
import { builtSpec } from "../engines/spec.js";

/** A planted bug, with the place of its engine. */
export interface Planted extends Bug {
  place: number;
  engine: string;
}

/** The named bugs; with no name, all those of the set. */
export async function plantedBugs(rig: Rig, choices: EngineChoices, names: string[], set?: string): Promise<Planted[]> {
  const wanted = names.map((name) => choices.findBug(name));
  const planted: Planted[] = [];
  for (const [place, { built }] of rig.engines.entries()) {
    if (!built) continue;
    const named = wanted.filter(({ places }) => places.includes(place)).map(({ name }) => name);
    for (const name of names.length > 0 ? named : bugNames(built, set))
      planted.push({ ...(await readBug(built, name)), place, engine: built.name });
  }
  return planted;
}

/** Those of every set. */
export function everyPlantedBug(rig: Rig, choices: EngineChoices): Promise<Planted[]> {
  const names = rig.engines.flatMap(({ built }, place) =>
    built ? setsOf(built).flatMap((set) => bugNames(built, set).map((name) => `${SIDES[place]}:${name}`)) : [],
  );
  return plantedBugs(rig, choices, names);
}

/** The bugs that no longer apply to their engines. */
export function lapsedAmong({ engines }: Rig, bugs: readonly Planted[]): { bug: Planted; problem: string }[] {
  return bugs.flatMap((bug) => {
    const { built } = engines[bug.place];
    const problem = built && applyBug(built, bug);
    return problem ? { bug, problem } : [];
  });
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
