import type { Game } from "../core/game.js";
import type { Result } from "../run/result.js";
import { caseText } from "./exhibit.js";
import { markup } from "./markup.js";
import { headline, marksOf, membersText, notices, replayCommand, whatRan } from "./summary.js";

/** One test for the run itself, and one for each group: a failure, or skipped if it is known. */
export function junitReport(game: Game, result: Result): string {
  const { groups, plan, trouble, seconds } = result;
  const suite = `diffrig.${plan.game}`;
  const skipped = groups.filter(({ known }) => known).length;
  const cases = groups.map((group) => {
    const { title, known, leader, exhibit } = group;
    const text = [membersText(group), caseText(game, exhibit), replayCommand(leader.case, plan.replayFlags)].join(
      "\n\n",
    );
    const message = [...marksOf(group), leader.message].join(": ");
    const outcome = known
      ? markup`<skipped message="${known}"/>`
      : markup`<failure type="${leader.verdict}" message="${message}">${text}</failure>`;
    return markup`    <testcase classname="${suite}" name="${title}">${outcome}</testcase>\n`;
  });
  const counts = markup`tests="${groups.length + 1}" failures="${groups.length - skipped}" errors="${trouble ? 1 : 0}" time="${seconds}"`;
  const output = [headline(result), ...whatRan(result), ...notices(result)].join("\n");
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${counts}>
  <testsuite name="${suite}" ${counts} skipped="${skipped}">
    <testcase classname="${suite}" name="the run completes" time="${seconds}">${trouble && markup`<error message="${trouble}"/>`}<system-out>${output}</system-out></testcase>
${cases}  </testsuite>
</testsuites>
`.text;
}
