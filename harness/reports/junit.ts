import { restored } from "../core/failure.js";
import type { LoadedGame } from "../core/game.js";
import { engineNames, type Result } from "../core/result.js";
import { caseCommands, caseFileIn, groupBlameText, historyLines, marksOf, suspectText, variantText } from "./advice.js";
import { whatRan } from "./facts.js";
import { caseText } from "./failure-text.js";
import { markup } from "./markup.js";
import { headline, membersText, notices, unexaminedText } from "./summary.js";

/** One test for the run itself, and one for each group: a failure, or skipped if it is known. Unexamined findings fail too. */
export function junitReport(game: LoadedGame, result: Result): string {
  const { groups, unexamined, plan, trouble, seconds, folder = "." } = result;
  const suite = `diffrig.${plan.game}`;
  const skipped = groups.filter(({ known }) => known !== undefined).length;
  const cases = groups.map((group) => {
    const { title, known, leader, exhibit, rules = [], suspects = [] } = group;
    const text = [
      membersText(group),
      caseText({ game, engines: engineNames(plan) }, restored(exhibit)),
      [
        groupBlameText(group),
        ...rules.map(({ id }) => `Rule ${id}`),
        ...suspects.map(suspectText),
        ...historyLines(group),
        ...(group.variants ?? []).map(variantText),
      ].join("\n"),
      caseCommands(group, plan, caseFileIn(folder, leader.name))[0][1],
    ].join("\n\n");
    const message = [...marksOf(group), leader.message].join(": ");
    const outcome =
      known === undefined
        ? markup`<failure type="${leader.verdict}" message="${message}">${text}</failure>`
        : markup`<skipped message="${known}"/>`;
    return markup`    <testcase classname="${suite}" name="${title}">${outcome}</testcase>\n`;
  });
  if (unexamined.length > 0) {
    const failure = markup`<failure type="unexamined" message="some findings were not examined">${unexamined.map(unexaminedText).join("\n")}</failure>`;
    cases.push(markup`    <testcase classname="${suite}" name="every finding is examined">${failure}</testcase>\n`);
  }
  const counts = markup`tests="${cases.length + 1}" failures="${cases.length - skipped}" errors="${trouble ? 1 : 0}" time="${seconds}"`;
  const output = [headline(result), ...whatRan(result).map((fact) => fact.join(": ")), ...notices(result)].join("\n");
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${counts}>
  <testsuite name="${suite}" ${counts} skipped="${skipped}">
    <testcase classname="${suite}" name="the run completes" time="${seconds}">${trouble && markup`<error message="${trouble}"/>`}<system-out>${output}</system-out></testcase>
${cases}  </testsuite>
</testsuites>
`.text;
}
