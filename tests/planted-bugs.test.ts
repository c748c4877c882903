import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { bugNames, readBug } from "../harness/engines/bugs.js";
import { applyEdit } from "../harness/engines/patch.js";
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
    const names = ["", "practice", "blind"].flatMap((set) => bugNames(engine, set));
    const problems = [];
    for (const { name, edits } of await Promise.all(names.map((one) => readBug(engine, one)))) {
      const files = new Map();
      for (const edit of edits) {
        const outcome = applyEdit(
          files.get(edit.file) ?? readFileSync(join(engine.root, engine.code, edit.file), "utf8"),
          edit,
        );
        if ("patched" in outcome) files.set(edit.file, outcome.patched);
        else problems.push(`${name}: ${outcome.problem}. "diffrig run --plant ${name}" says how to mend it.`);
      }
    }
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
