import { columns, percent } from "../../harness/core/words.js";
import { run } from "../../spellgrid/index.js";
import { CHALLENGES, gameOf } from "./challenges.js";

const [RUNS, SEEDS] = [Number(process.env.ROUNDS ?? 100), 1000];

/** How often a run finds each challenge's failure, and how often it shrinks that to the known minimum. */
export async function shrinking(): Promise<void> {
  const rows: (string | number)[][] = [
    [`Of ${RUNS} runs`, "Found", "Minimum", "Hypothesis, of 100", "fast-check, of 100"],
  ];
  let [allFound, allLeast] = [0, 0];
  for (const [name, challenge] of Object.entries(CHALLENGES)) {
    const values: unknown[] = [];
    for (let first = 1; first <= RUNS * SEEDS; first += SEEDS) {
      const { groups } = await run({ game: gameOf(challenge), seeds: { first, last: first + SEEDS - 1 }, out: false });
      values.push(...groups.map(({ exhibit }) => exhibit.case.setup));
    }
    const missed = values.filter((value) => !challenge.isLeast(value));
    const { hypothesis = "-", fastCheck = "-" } = challenge.published ?? {};
    rows.push([name, values.length, values.length - missed.length, hypothesis, fastCheck]);
    [allFound, allLeast] = [allFound + values.length, allLeast + values.length - missed.length];
    if (missed.length > 0)
      console.error(
        `${name} also ends as ${[...new Set(missed.map((one) => JSON.stringify(one)))].slice(0, 3).join(" and ")}`,
      );
  }
  const all = RUNS * Object.keys(CHALLENGES).length;
  console.log(
    `${columns(rows)}\n${percent(allFound, all)} find the failure, and ${percent(allLeast, all)} reach the minimum.`,
  );
}
