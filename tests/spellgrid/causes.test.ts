import { expect, test } from "vitest";
import { readBug } from "../../harness/engines/bugs.js";
import { readScenarios } from "../../spellgrid/conform/scenario.js";
import { ENGINES } from "../../spellgrid/engines.js";
import { MEETINGS, RULE_INDEX } from "../../spellgrid/rule-index.js";
import { specRules } from "../../spellgrid/spec.js";
import { caseFile, diffrig } from "../support/cli.js";

test("the index names only rules of the spec", () => {
  const ids = specRules().map(({ id }) => id);
  expect(
    [...Object.values(RULE_INDEX), ...MEETINGS.map(([, , rules]) => rules)].flatMap((rules) =>
      rules.split(" ").filter((id) => !ids.includes(id)),
    ),
  ).toEqual([]);
});

test("explain cites a planted bug's rule with its text, and suspects the file that it patches", async () => {
  const { name, rule, edits } = await readBug(ENGINES.b, "two-bolfs-both-hit");
  const { setup, script } = readScenarios().find(({ bug }) => bug === name);
  const { stdout } = await diffrig("explain", caseFile(script, setup), "--plant", name, "--json");
  const { rules, suspects } = JSON.parse(stdout).diagnosis;
  expect(rules).toContainEqual({ id: rule, text: expect.stringContaining("With a `damageRedirect`") });
  expect(suspects.map(({ file }) => file)).toContain(`engine-b/src/${edits[0].file.replace(/js$/, "ts")}`);
});

test("power --together learns each finding's true bug", { tags: "slow" }, async () => {
  const bugs = ["weak-before-sink", "heal-logs-full-amount"];
  const { stdout } = await diffrig(
    "power",
    ...bugs,
    "--together",
    "2",
    "--sets",
    "1",
    "--seeds",
    "30",
    "--size",
    "tiny",
    "--only",
    "weak,sink,heal,damage",
    "--shrink-time",
    "0",
    "--json",
  );
  const [set] = JSON.parse(stdout).sets;
  expect([set.found.sort(), set.hidden, set.underOwnBug]).toEqual([bugs.sort(), [], set.findings]);
});
