import { expect, test } from "vitest";
import { reachReport } from "../../../harness/core/tally.js";
import { annotations } from "../../../harness/reports/annotations.js";
import { markdownReport } from "../../../harness/reports/markdown.js";
import { reachText } from "../../../harness/reports/reach.js";
import { runOf, sumsGame } from "../../support/games.js";

test("a summary of very many groups stays under GitHub's 1 MiB, with whole blocks, and annotations under its ten", async () => {
  const game = sumsGame(["wrong-sum"]);
  const result = await runOf(game, { seeds: 10 });
  const title = `100%\n::error::${"é*".repeat(5000)}`;
  const many = { ...result, groups: Array.from({ length: 500 }, () => ({ ...result.groups[0], title })) };
  const summary = markdownReport(game, many);
  const [shown, left] = [summary.match(/^## \d+\. /gm).length, Number(/has (\d+) more groups/.exec(summary)[1])];
  expect(Buffer.byteLength(summary)).toBeLessThan(2 ** 20);
  expect([shown > 20, shown + left, summary.match(/^```/gm).length % 2]).toEqual([true, 500, 0]);

  const lines = annotations(many);
  expect([lines.length, lines.at(-1)]).toEqual([10, expect.stringContaining("491 more entries")]);
  expect(lines[0]).toMatch(/^::error title=[^:]*::100%25%0A::error::[^\n]*$/);
});

test("reach leads with the gaps of the mechanic in focus, apart from pairs that are too rare to tell", () => {
  const fired = { steal: 100, heal: 200, hit: 500, rare: 2, odd: 3 };
  const tally = { cases: 50, accepted: 1000, "pair/hit/steal": 40, "pair/heal/hit": 90 };
  for (const [name, n] of Object.entries(fired)) tally[`mechanic/${name}`] = n;
  const report = reachReport({ mechanics: Object.keys(fired).map((name) => ({ name })) }, tally);
  expect(reachText(report, ["steal"]).split("\n").slice(0, 6)).toEqual([
    "Gaps of steal, which fired in 100 commands of 50 seeds:",
    "  never with heal, where chance alone gives about 20",
    "  too rare to tell, without more seeds: odd, rare",
    "",
    "Never reached in 50 seeds:",
    "  5 pairs too rare to tell, which --json lists",
  ]);
});
