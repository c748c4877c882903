import { badInput } from "../../harness/core/errors.js";
import { clip, count, indent } from "../../harness/core/words.js";
import { type Limits, Request } from "../../harness/engines/engine.js";
import { withEngine } from "../../harness/engines/open.js";
import { SETUP_SLOT } from "../../harness/engines/runners.js";
import { skips } from "../engines.js";
import { INTERFACE_CHECKS, Subject } from "./interface-checks.js";
import { faultsOf, GROUPS, readScenarios } from "./scenario.js";

/** An engine that fails so often in a row is not going to answer the rest. */
const MOST_FAULTS_IN_A_ROW = 5;

export interface Checked {
  name: string;
  rules: string[];
  faults: string[];
}

export interface Conformance {
  passed: number;
  failed: Checked[];
  /** The checks that this command cannot be put through. */
  skipped: string[];
  /** Each rule with a failing test, those that fail most of their tests first. */
  broken: { rule: string; failed: number; tests: number }[];
}

/** `only` holds groups, rules such as SEQ-2, and families of rules such as SEQ. */
export async function conform(command: string, limits: Limits, only?: string[]): Promise<Conformance> {
  const fits = (test: { group?: string; rules: string[] }, name: string): boolean =>
    name === (test.group ?? "core") ||
    test.rules.some((rule) => [rule, rule.split("-")[0]].includes(name.toUpperCase()));
  const [allScenarios, allChecks] = [readScenarios(), INTERFACE_CHECKS];
  const unknown = only?.find((name) => ![...allScenarios, ...allChecks].some((test) => fits(test, name)));
  if (unknown !== undefined)
    throw badInput(`--only: "${unknown}" is neither a rule, such as SEQ-2 or SEQ, nor one of: ${GROUPS.join(", ")}`);
  const wanted = (test: { rules: string[] }): boolean => only?.some((name) => fits(test, name)) ?? true;

  const checked: Checked[] = [];
  await withEngine({ command, skips }, limits, async (engine) => {
    let faultsInARow = 0;
    for (const scenario of allScenarios.filter(wanted)) {
      for (const earlier of scenario.before ?? []) await engine.ask(new Request(earlier));
      const answer = await engine.ask(new Request({ setup: scenario.setup, script: scenario.script }));
      faultsInARow = "fault" in answer ? faultsInARow + 1 : 0;
      if ("fault" in answer && faultsInARow >= MOST_FAULTS_IN_A_ROW) {
        throw badInput(
          `the engine gave no reply to ${faultsInARow} tests in a row; last, it ${answer.message}\n${answer.stderr}`.trimEnd(),
        );
      }
      checked.push({ name: scenario.name, rules: scenario.rules, faults: faultsOf(scenario, answer) });
    }
  });

  const subject = new Subject(command, limits);
  const skipped: string[] = [];
  for (const { name, rules, needsProgram, run } of allChecks.filter(wanted)) {
    if (command.includes(SETUP_SLOT) || (needsProgram && subject.program === undefined)) skipped.push(name);
    else checked.push({ name, rules, faults: [(await run(subject)) ?? []].flat() });
  }
  if (checked.length === 0)
    throw badInput('no test can run on this command; the checks of the command line need one that ends in "batch"');
  return summarize(checked, skipped);
}

function summarize(checked: Checked[], skipped: string[]): Conformance {
  const failed = checked.filter(({ faults }) => faults.length > 0);
  const citing = (tests: Checked[], rule: string): number => tests.filter(({ rules }) => rules.includes(rule)).length;
  const broken = [...new Set(failed.flatMap(({ rules }) => rules))].map((rule) => ({
    rule,
    failed: citing(failed, rule),
    tests: citing(checked, rule),
  }));
  broken.sort((x, y) => y.failed / y.tests - x.failed / x.tests);
  return { passed: checked.length - failed.length, failed, skipped, broken };
}

export function conformanceText({ passed, failed, skipped, broken }: Conformance): string {
  const rules = broken.map(({ rule, failed: n, tests }) => `${rule}: ${n} of ${count(tests, "test")}`);
  return [
    ...failed.map(
      ({ name, rules: cited, faults }) =>
        `${name} (${cited.join(", ")})\n${indent(faults.map((fault) => clip(fault, 1200)).join("\n"))}`,
    ),
    ...(broken.length > 0 ? [`\nBroken rules:\n${indent(rules.join("\n"))}`] : []),
    ...(skipped.length > 0 ? [`Skipped, as the command does not end in "batch": ${skipped.join(", ")}`] : []),
    `${passed} passed, ${failed.length} failed${skipped.length > 0 ? `, ${skipped.length} skipped` : ""}`,
  ].join("\n");
}
