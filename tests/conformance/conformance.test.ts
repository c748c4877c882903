import { beforeAll, describe, expect, test } from "vitest";
import { INTERFACE_CHECKS, Subject } from "../../spellgrid/conform/interface-checks.js";
import { faultsOf, readScenarios } from "../../spellgrid/conform/scenario.js";
import { specRules } from "../../spellgrid/spec.js";
import { ENGINE_NAMES, engineCommand } from "../support/cli.js";
import { answersOf, LIMITS } from "../support/rig.js";

const scenarios = readScenarios();

describe.each(ENGINE_NAMES)("spellgrid-%s", (side) => {
  const command = `${engineCommand(side)} batch`;
  let answers;
  beforeAll(async () => {
    answers = await answersOf(command, scenarios);
  });

  test.each(scenarios.map((scenario, i) => [scenario.name, i]))("%s", (_, i) => {
    expect(faultsOf(scenarios[i], answers[i])).toEqual([]);
  });

  test.each(INTERFACE_CHECKS)("$name", async ({ run }) => {
    expect(await run(new Subject(command, LIMITS))).toBeUndefined();
  });
});

test("the suite cites every numbered rule, and no other", () => {
  const rules = specRules().map(({ id }) => id);
  const cited = new Set([...scenarios, ...INTERFACE_CHECKS].flatMap((one) => one.rules));
  expect([...cited].sort()).toEqual(rules.sort());
});
