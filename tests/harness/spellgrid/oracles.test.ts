import { expect, test } from "vitest";
import { bugNames, readBug } from "../../../harness/engines/bugs.js";
import { triage } from "../../../harness/findings/triage.js";
import { sweep } from "../../../harness/run/sweep.js";
import { ENGINES } from "../../../harness/spellgrid/engines.js";
import spellGrid from "../../../harness/spellgrid/game.js";
import { run } from "../../support/cli.js";
import { optionsFor, range, rigWith } from "../../support/rig.js";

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
  const smallest = await triage(rig, found, { shrinkMs: 1000 });
  expect(smallest.failure).toMatchObject({ verdict, symptom: name });
  expect(JSON.stringify(smallest.case).length).toBeLessThan(JSON.stringify(found.case).length);
});

test("a breach is reported like any other finding", async () => {
  const { exitCode, groups } = await run("--plant", "both:twin-hand-shows-position");
  expect([exitCode, groups.map(({ title }) => title)]).toEqual([1, ["broken invariant: one-place"]]);
});
