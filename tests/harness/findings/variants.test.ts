import { join } from "node:path";
import { expect, test } from "vitest";
import { joinVariants, withoutJoins } from "../../../harness/findings/variants.js";
import { run } from "../../../spellgrid/index.js";
import { diffrig } from "../../support/cli.js";
import { Repo } from "../../support/repo.js";

const groupOf = (id: string, traits: string[], branches: number[][], more = {}) => ({
  id,
  cause: { verdict: "diverge", symptom: id, traits, core: traits },
  members: [id],
  count: 1,
  leader: {},
  branches: [branches],
  ...more,
});
const first = groupOf(
  "a",
  ["heal"],
  [
    [1, 0.8],
    [2, 0.4],
  ],
);

test.each([
  [
    "a suspect branch",
    groupOf(
      "b",
      ["heal", "draw"],
      [
        [3, 0.5],
        [1, 0.5],
      ],
    ),
    1,
  ],
  ["a branch that one suspects little", groupOf("b", ["heal"], [[2, 0.9]]), 2],
  ["no evidence", groupOf("b", ["heal"], []), 2],
  ["all but their standing at the baseline", groupOf("b", ["heal"], [[1, 0.8]], { baseline: "new" }), 2],
])("two groups that share %s", (_, second, entries) => {
  const joined = joinVariants([first, second]);
  expect(joined).toHaveLength(entries);
  expect(withoutJoins(joined).map(({ members }) => members)).toEqual([["a"], ["b"]]);
});

/** One slip in `clamp` shows through two operations. */
const GAME = `const engine = (most) => {
  const clamp = (n) => { if (n > 90) return most; return n; };
  return { start: () => ({}), step: (_, [verb, n]) => { if (verb === "get") return clamp(n); return 1 + clamp(n); } };
};
export default {
  generate: (seed, { random }) => ({ script: [[random.pick(["get", "next"]), random.int(0, 99)]] }),
  engines: { a: engine(90), b: engine(91) },
};`;

test("one bug is one entry, whose variant is filed and followed on its own", async () => {
  const repo = new Repo({ "game.mjs": GAME, ".gitignore": "out\n" });
  const [out, known] = [repo.at("out"), repo.at("known.json")];
  const options = { game: repo.at("game.mjs"), seeds: 60, keepGoing: true };
  const { groups, findings } = await run({ ...options, out });
  expect(groups.map(({ count, variants }) => [count, variants.length])).toEqual([[findings.length, 1]]);
  const ids = [groups[0].id, groups[0].variants[0].id];

  const next = await run({ ...options, baseline: out, out: join(out, "next") });
  expect(withoutJoins(next.groups).map(({ id, baseline }) => [id, baseline])).toEqual(ids.map((id) => [id, "old"]));

  const exitCodes = [];
  for (const name of ["1", ids[1]]) {
    await diffrig("known", name, "--from", out, "--known", known, "--reason", "clamps late");
    exitCodes.push((await run({ ...options, known, out: false })).exitCode);
  }
  expect(exitCodes).toEqual([1, 0]);
});
