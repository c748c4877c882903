import { expect, test } from "vitest";
import { bugNames, readBug } from "../../harness/engines/bugs.js";
import { withPair } from "../../harness/engines/lineup.js";
import { examine } from "../../harness/findings/check.js";
import { bySize, shrink, sizeOf } from "../../harness/findings/shrink.js";
import { triage } from "../../harness/findings/triage.js";
import { sweep } from "../../harness/run/sweep.js";
import { ENGINES } from "../../spellgrid/engines.js";
import spellGrid from "../../spellgrid/game.js";
import { run } from "../support/cli.js";
import { optionsFor, range, rigWith } from "../support/rig.js";

const twins = (await Promise.all(bugNames(ENGINES.a).map((name) => readBug(ENGINES.a, name)))).filter(
  ({ oracle }) => oracle,
);
const oracles = [
  ...spellGrid.invariants.map(({ name }) => [name, "broken invariant"]),
  ...spellGrid.relations.map(({ name }) => [name, "broken relation"]),
];

// The sweep compares the engines on every seed up to the breach, so the first failure shows that the diff saw nothing.
test.each(oracles)("%s catches a bug that both engines share, and it shrinks", async (name, verdict) => {
  const planted = await rigWith(`both:${twins.find(({ oracle }) => oracle === name).name}`);
  const only = (list) => list.filter((oracle) => oracle.name === name);
  const rig = {
    ...planted,
    game: {
      ...spellGrid,
      asPlayed: undefined,
      invariants: only(spellGrid.invariants),
      relations: only(spellGrid.relations),
    },
  };
  let found;
  for await (const swept of sweep(rig, range(1000), { options: optionsFor(), relationsEvery: 1, jobs: 1 })) {
    found = swept;
    if (swept.failure) break;
  }
  expect(found.failure).toMatchObject({ verdict, symptom: name });
  const confirmed = await triage(rig, found, { shrinkMs: 0 });
  // It stops at the first better case, so that no clock decides the result.
  let onBetter;
  const timeUp = new Promise((resolve) => {
    onBetter = resolve;
  });
  const smallest = await withPair(rig, (pair) => {
    const attempt = async (candidate) => (await examine(pair, candidate, rig.game.relations)).failure;
    return shrink(rig.game, confirmed, { attempt, width: 1, timeUp, onBetter });
  });
  expect(smallest.failure).toMatchObject({ verdict, symptom: name });
  expect(bySize(sizeOf(rig.game, smallest.case), sizeOf(rig.game, found.case))).toBeLessThan(0);
});

test("a breach is reported like any other finding", async () => {
  const { exitCode, groups } = await run("--plant", "both:twin-hand-shows-position");
  expect([exitCode, groups.map(({ title }) => title)]).toEqual([1, ["broken invariant: one-place"]]);
});
