import { describe, expect, test } from "vitest";
import { applyBug, bugNames, readBug, setsOf } from "../harness/engines/bugs.js";
import { builtSpec } from "../harness/engines/spec.js";
import { faultsOf, readScenarios } from "../spellgrid/conform/scenario.js";
import { ENGINES } from "../spellgrid/engines.js";
import { answersOf } from "./support/rig.js";

const scenarios = readScenarios();

describe.each(Object.values(ENGINES))("$name", async (engine) => {
  const bugs = await Promise.all(bugNames(engine).map((name) => readBug(engine, name)));

  test("has at least 20 bugs that count", () => {
    expect(bugs.filter(({ equivalent, oracle }) => !equivalent && !oracle).length).toBeGreaterThanOrEqual(20);
  });

  test("has no bug whose edits no longer apply, in any set", async () => {
    const all = await Promise.all(
      setsOf(engine).flatMap((set) => bugNames(engine, set).map((one) => readBug(engine, one))),
    );
    const problems = all.flatMap((bug) =>
      applyBug(engine, bug) ? `${bug.name}: "diffrig replant" carries it over` : [],
    );
    expect(problems).toEqual([]);
  });

  test.each(bugs.filter(({ equivalent, oracle }) => !equivalent && !oracle))(
    "$name applies, and fails its conformance test",
    async ({ name }) => {
      const own = scenarios.filter(({ bug }) => bug === name);
      expect(own).toHaveLength(1);
      const [answer] = await answersOf((await builtSpec(engine, [name])).command, own);
      expect(answer).not.toHaveProperty("fault");
      expect(faultsOf(own[0], answer)).not.toEqual([]);
    },
  );
});
