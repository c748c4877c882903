import { expect, test } from "vitest";
import { bugNames, readBug } from "../../harness/engines/bugs.js";
import { ENGINES } from "../../spellgrid/engines.js";
import spellGrid from "../../spellgrid/game.js";
import { run as runHere } from "../../spellgrid/index.js";
import { run } from "../support/cli.js";

const twins = (await Promise.all(bugNames(ENGINES.a).map((name) => readBug(ENGINES.a, name)))).filter(
  ({ oracle }) => oracle,
);
const oracles = [
  ...spellGrid.invariants.map(({ name }) => [name, "broken invariant"]),
  ...spellGrid.relations.map(({ name }) => [name, "broken relation"]),
];

// The run compares the engines on every seed up to the breach, so its first finding shows that the diff saw nothing.
test.each(oracles)("%s catches a bug that both engines share", { tags: "slow" }, async (name, verdict) => {
  const only = (list) => list.filter((oracle) => oracle.name === name);
  const game = {
    ...spellGrid,
    route: undefined,
    invariants: only(spellGrid.invariants),
    relations: only(spellGrid.relations),
  };
  const plant = [`both:${twins.find(({ oracle }) => oracle === name).name}`];
  const { findings } = await runHere({
    game,
    plant,
    size: "small",
    relations: 1,
    shrinkTime: 0,
    timeout: "2m",
    out: false,
  });
  expect(findings).toMatchObject([{ cause: { verdict, symptom: name } }]);
});

test("a breach is shrunk and reported like any other finding", async () => {
  const { exitCode, groups } = await run("--plant", "both:twin-hand-shows-position", "--size", "small");
  expect(exitCode).toBe(1);
  expect(groups).toMatchObject([
    { title: expect.stringContaining("The invariant one-place is broken"), leader: { shrunk: "fully" } },
  ]);
});

test("an engine that alone breaks an oracle is named", { tags: "slow" }, async () => {
  const { groups } = await run("--plant", "a:twin-token-at-right-end", "--size", "small");
  expect(groups[0].blame).toMatchObject({ engine: "engine-a", evidence: expect.stringContaining("token-place") });
});
